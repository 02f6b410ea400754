/* Prints the nanoseconds that it takes to find that a library is not there. With BY_HAND, those of
   one dlopen. */
#include <gpushim/loader.h>

#include <dlfcn.h>
#include <stdio.h>

#include "clock.h"

#ifndef LIBRARY
#define LIBRARY gpushim_lib_cuda13
#endif
gpushim_library* LIBRARY(void);

int main(void) {
  nanoseconds();
  const double start = nanoseconds();
#ifdef BY_HAND
  const int found = dlopen("libabsent.so.1", RTLD_NOW) != NULL;
#else
  const int found = gpushim_load(LIBRARY());
#endif
  const double time = nanoseconds() - start;
  printf("%.0f\n", time);
  return found;
}
