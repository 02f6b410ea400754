// Compiled twice into one program, as streams.cpp is. Each call's trace shows the symbol it
// reaches.
#include <gpushim/cudart.hpp>

void with_per_thread_streams();  // NOLINT(misc-use-internal-linkage): the other build calls it.

namespace {

void kernel(int /*value*/) {}

void call() {
  namespace rt = gpushim::cudart;
  float* memory = nullptr;
  rt::cudaMallocAsync(&memory, 4, cudaStream_t());
  rt::cudaMemsetAsync(memory, 0, 4);
  rt::cudaLaunchKernel(kernel, 1, 1, nullptr);
  rt::cudaLaunchKernelEx(nullptr, kernel, 1);
  cudaLaunchKernel(kernel, 1, 1, nullptr);
}

}  // namespace

#ifdef CUDA_API_PER_THREAD_DEFAULT_STREAM
void with_per_thread_streams() { call(); }
#else
int main() {
  call();
  with_per_thread_streams();
}
#endif
