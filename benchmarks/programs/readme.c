/* The README's example. With DIRECT, it is what a program linked with the driver can do instead. */
#include <stdio.h>

#ifdef DIRECT
#include <cuda.h>
#define REASON "no driver"
#else
#include <gpushim/cuda.h>
#define REASON gpushim_error(gpushim_lib_cuda())
#endif

int main(void) {
  if (cuInit(0) != CUDA_SUCCESS) puts(REASON);
  return 0;
}
