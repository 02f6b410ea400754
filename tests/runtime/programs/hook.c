/* Stands in for a preloaded tool. It wraps one of the driver's functions, and dlopen. */
#define _GNU_SOURCE /* NOLINT(bugprone-reserved-identifier) */
#include <dlfcn.h>
#include <stdio.h>

#ifdef WRAPS_DLOPEN
/* NOLINTNEXTLINE(readability-inconsistent-declaration-parameter-name) */
void* dlopen(const char* name, int flags) {
  void* (*next)(const char*, int) = NULL;
  *(void**)&next = dlsym(RTLD_NEXT, "dlopen");
  /* With no tail call, the loader sees this library as the caller, which has no RUNPATH. */
  void* volatile handle = next(name, flags);
  return handle;
}
#else
int cuInit(unsigned flags) {
  int (*next)(unsigned) = NULL;
  *(void**)&next = dlsym(RTLD_NEXT, "cuInit");
  puts("hooked");
  return next(flags);
}
#endif
