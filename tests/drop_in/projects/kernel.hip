// A kernel, and a variable that the runtime must be told about.
#include <hip/hip_runtime_api.h>

#include <cstdio>

__attribute__((device)) int result;

__attribute__((global)) void compute(int value) { result = value; }

int main() {
  compute<<<dim3(2, 3), 4, 256>>>(42);
  std::printf("%s\n", hipGetErrorName(hipDeviceSynchronize()));
}
