/* Host code for NVIDIA's toolkit. It prints what each library answers. */
#include <cuda.h>
#include <cuda_runtime.h>
#include <nvJitLink.h>
#include <nvml.h>
#include <nvrtc.h>
#include <stdio.h>

int main(void) {
  int number = 0;
  printf("%d %d %d %d %d\n", cuInit(0), cudaGetDeviceCount(&number), nvrtcVersion(&number, &number),
         nvJitLinkComplete(NULL), nvmlInit());
  return 0;
}
