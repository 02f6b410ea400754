/* Host code for NVIDIA's toolkit. It prints what each library answers. */
#include <cublas_v2.h>
#include <cuda.h>
#include <cuda_runtime.h>
#include <nvJitLink.h>
#include <nvml.h>
#include <nvrtc.h>
#include <stdio.h>

int main(void) {
  int number = 0;
  cublasHandle_t handle = NULL;
  printf("%d %d %d %d %d %d\n", cuInit(0), cudaGetDeviceCount(&number),
         nvrtcVersion(&number, &number), nvJitLinkComplete(NULL), nvmlInit(),
         cublasCreate(&handle));
  return 0;
}
