/* Prints the nanoseconds of a first call, and its result. With BY_HAND, through dlopen and dlsym.
 */
#include <gpushim/cuda.h>

#include <dlfcn.h>
#include <stdio.h>

#include "clock.h"

int main(void) {
  nanoseconds();
  const double start = nanoseconds();
#ifdef BY_HAND
  CUresult (*initialise)(unsigned) = NULL;
  *(void**)&initialise = dlsym(dlopen("libcuda.so.1", RTLD_NOW), "cuInit");
  const CUresult status = initialise(0);
#else
  const CUresult status = cuInit(0);
#endif
  const double time = nanoseconds() - start;
  printf("%.0f\n", time);
  return (int)status;
}
