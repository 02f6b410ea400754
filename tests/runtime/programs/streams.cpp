// Compiled twice into one program: as it is, and with per-thread default streams.
#include <gpushim/cuda.hpp>
#include <gpushim/hip.hpp>

#include <cstdio>

void with_per_thread_streams();  // NOLINT(misc-use-internal-linkage): the other build calls it.

namespace {

void show() {
  namespace cu = gpushim::cuda;
  const void* symbol = nullptr;
  std::printf("%d %d %d %d %d %d %d\n", cuStreamSynchronize(nullptr),
              cu::cuStreamSynchronize(nullptr), cuGetProcAddress("", nullptr, 0, 0, nullptr),
              cu::cuGetProcAddress("", nullptr, 0, 0, nullptr),
              GPUSHIM_HAS(cu::library(), cuGetProcAddress), hipMemcpyToSymbol(symbol, nullptr, 0),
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
