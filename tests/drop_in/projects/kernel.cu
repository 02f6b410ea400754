// A kernel with each kind of variable that the runtime must be told about.
#include <cstdio>

__constant__ int factor;
__device__ int offset = 2;
__managed__ int result;

__global__ void compute(int value) { result = value * factor + offset; }

int main() {
  const int four = 4;
  cudaMemcpyToSymbol(factor, &four, sizeof four);
  compute<<<1, 1>>>(10);
  const cudaError_t launch = cudaGetLastError();
  if (cudaDeviceSynchronize() != cudaSuccess)
    std::printf("%s\n", cudaGetErrorName(launch));
  else
    std::printf("%d\n", result);
}
