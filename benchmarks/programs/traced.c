/* traced FUNCTION: prints the nanoseconds a call of cuLaunchKernel, or else of cuCtxGetCurrent. */
#include <gpushim/cuda.h>

#include <stdio.h>
#include <string.h>

#include "clock.h"

int main(int argc, char** argv) {
  enum { count = 100000 };
  CUcontext context = NULL;
  const int launches = argc > 1 && strcmp(argv[1], "cuLaunchKernel") == 0;
  if (cuInit(0) != CUDA_SUCCESS) return 1;
  const double start = nanoseconds();
  for (int call = 0; call < count; ++call) {
    if (launches) {
      cuLaunchKernel((CUfunction)argv, 1024, 1, 1, 256, 1, 1, 0, NULL, (void**)argv, NULL);
    } else {
      cuCtxGetCurrent(&context);
    }
  }
  printf("%f\n", (nanoseconds() - start) / count);
  return 0;
}
