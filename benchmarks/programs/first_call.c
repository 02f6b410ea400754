/* Prints the nanoseconds of a first call, and exits with its result. The call is to the driver, or
   with CUBLAS to cuBLAS. With BY_HAND, it goes through dlopen and dlsym. */
#ifdef CUBLAS
#include <gpushim/cublas.h>
#define LIBRARY "libcublas.so.13"
#define FUNCTION cublasGetProperty
#define SYMBOL "cublasGetProperty"
#define ARGUMENTS MAJOR_VERSION, &(int){0}
#else
#include <gpushim/cuda.h>
#define LIBRARY "libcuda.so.1"
#define FUNCTION cuInit
#define SYMBOL "cuInit"
#define ARGUMENTS 0
#endif

#include <dlfcn.h>
#include <stdio.h>

#include "clock.h"

int main(void) {
  nanoseconds();
  const double start = nanoseconds();
#ifdef BY_HAND
  __typeof__(FUNCTION)* function = NULL;
  *(void**)&function = dlsym(dlopen(LIBRARY, RTLD_NOW), SYMBOL);
  const int status = (int)function(ARGUMENTS);
#else
  const int status = (int)FUNCTION(ARGUMENTS);
#endif
  const double time = nanoseconds() - start;
  printf("%.0f\n", time);
  return status;
}
