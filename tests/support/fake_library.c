/* A library for faults and for absent hardware. It has a few functions of several APIs, and each
   answers with ID, so that a test can tell which copy was called. */
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#ifndef ID
#define ID 1000
#endif

#ifdef CRASH
__attribute__((constructor)) static void crash(void) { abort(); }
#endif

#ifdef HANG
__attribute__((constructor)) static void hang(void) { pause(); }
#endif

#ifdef EXIT
__attribute__((constructor)) static void leave(void) {
  puts("noise");
  exit(0);
}
#endif

#ifndef ANOTHER_LIBRARY
int cuInit(void) { return ID; }
int cuDriverGetVersion(int* version) {
  *version = 12040;
  return 0;
}
int cuCtxCreate_v2(void) { return ID + 2; }
int cuGetProcAddress_v2(const char* symbol, void** address, int version, unsigned long flags) {
  (void)symbol, (void)address, (void)version;
  return (int)flags;
}
int cuStreamSynchronize(void) { return ID + 10; }
int cuStreamSynchronize_ptsz(void) { return ID + 11; }

int nvrtcVersion(int* major, int* minor) {
  *major = 13;
  *minor = 0;
  return 0;
}
int nvrtcCompileProgram(void) { return ID; }

/* NOLINTBEGIN(bugprone-reserved-identifier): NVIDIA's names. */
int __nvJitLinkCreate_13_0(void) { return ID; }
int __nvJitLinkComplete_13_0(void) { return ID; }
int __nvJitLinkComplete_13_1(void) { return ID + 1; }
/* NOLINTEND(bugprone-reserved-identifier) */

int hipInit(void) { return ID; }
int hipGetDeviceCount(void) { return ID; }
int hipMemcpyToSymbol(void) { return ID + 20; }
int hipMemcpyToSymbol_spt(void) { return ID + 21; }
#endif
