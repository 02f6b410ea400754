// The driver API beside the runtime's, with a kernel.
#include <cuda_runtime.h>
#ifdef OURS
#include <gpushim/cuda.hpp>
#else
#include <cuda.h>
#endif

#include <cstdio>

__global__ void increment(unsigned* value) { ++*value; }

int main() {
  if (const CUresult status = cuInit(0); status != CUDA_SUCCESS) {
    std::printf("cuInit %d\n", status);
    return 0;
  }
  unsigned* memory = nullptr;
  unsigned value = 0;
  cudaMalloc(&memory, sizeof value);
  cuMemsetD32(reinterpret_cast<CUdeviceptr>(memory), 41, 1);
  increment<<<1, 1>>>(memory);
  cuMemcpyDtoH(&value, reinterpret_cast<CUdeviceptr>(memory), sizeof value);
  std::printf("device %u\n", value);
}
