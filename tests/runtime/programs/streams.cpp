// Compiled twice into one program: as it is, and with per-thread default streams.
#include <gpushim/cuda.hpp>
#include <gpushim/hip.hpp>

#include <cstdio>

void with_per_thread_streams();  // NOLINT(misc-use-internal-linkage): the other build calls it.

namespace {

void show() {
  namespace cu = gpushim::cuda;
  const void* symbol = nullptr;
  std::printf("cuStreamSynchronize, shim: %d\n", cuStreamSynchronize(nullptr));
  std::printf("cuStreamSynchronize, wrapper: %d\n", cu::cuStreamSynchronize(nullptr));
  // The fake driver's cuGetProcAddress returns the flags that it was given.
  std::printf("flags of cuGetProcAddress, shim: %d\n",
              cuGetProcAddress("", nullptr, 0, 0, nullptr));
  std::printf("flags of cuGetProcAddress, wrapper: %d\n",
              cu::cuGetProcAddress("", nullptr, 0, 0, nullptr));
  std::printf("has cuGetProcAddress: %d\n", GPUSHIM_HAS(cu::library(), cuGetProcAddress));
  std::printf("hipMemcpyToSymbol, shim: %d\n", hipMemcpyToSymbol(symbol, nullptr, 0));
  std::printf("hipMemcpyToSymbol, wrapper: %d\n",
              gpushim::hip::hipMemcpyToSymbol(symbol, nullptr, 0));
}

}  // namespace

#ifdef CUDA_API_PER_THREAD_DEFAULT_STREAM
void with_per_thread_streams() { show(); }
#else
int main() {
  show();
  with_per_thread_streams();
}
#endif
