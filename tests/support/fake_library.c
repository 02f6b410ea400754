/* Stands in for a vendor's library. It has a few functions of several APIs, and macros such as
   CRASH and STUB give it a fault. fake_library.h says what the functions return. */
#include "fake_library.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#ifndef ID
#define ID usual_id
#endif

static int constructed;
static int initialised;

int cuCtxCreate_v2(void);
#if defined(_WIN32) && defined(CALLS_BACK)
#include <windows.h>
#define on_construction GetProcAddress(GetModuleHandleW(NULL), "on_construction")
#else
void on_construction(void) __attribute__((weak));
#endif
void absent_function(void);

__attribute__((constructor)) static void construct(void) {
#if defined(CRASH)
  abort();
#elif defined(HANG)
  pause();
#elif defined(EXIT)
  puts("noise");
  exit(0);
#elif defined(NOISY)
  puts("constructed");
#elif defined(SLOW)
  usleep(2000);
#elif defined(CALLS_ITSELF)
  printf("from its own constructor: %d\n", cuCtxCreate_v2());
#elif defined(CALLS_BACK)
  on_construction();
#elif defined(NEEDS_A_SYMBOL)
  absent_function();
#elif defined(NEEDS_A_LIBRARY)
  int other_library(void);
  other_library();
#endif
  errno = ENOTTY;
  constructed = 1;
}

#ifdef ANOTHER_LIBRARY
int other_library(void) { return ID; }
#else
int cuInit(void) {
  __atomic_store_n(&initialised, 1, __ATOMIC_RELAXED);
  return constructed ? ID : -1;
}
int cuDriverGetVersion(int* version) {
  *version = 12040;
#ifdef STUB
  return 34; /* CUDA_ERROR_STUB_LIBRARY */
#else
  return 0;
#endif
}
int cuCtxCreate_v2(void) { return ID + offset_of_cuCtxCreate_v2; }
/* Tells a test whether cuInit has been called. */
int cuCtxSynchronize(void) { return initialised; }
int cuCtxResetPersistingL2Cache(void) {
  errno = EDOM;
  return 0;
}
int cuLaunchHostFunc(void* stream, void (*function)(void*), void* data) {
  function(data);
  return stream != NULL;
}
/* Tells a test which flags it was given. */
int cuGetProcAddress_v2(const char* symbol, void** address, int version, unsigned long flags) {
  (void)symbol, (void)address, (void)version;
  return (int)flags;
}
int cuStreamSynchronize(void) { return ID + offset_of_cuStreamSynchronize; }
int cuStreamSynchronize_ptsz(void) { return ID + offset_of_cuStreamSynchronize_ptsz; }

int nvrtcVersion(int* major, int* minor) {
  *major = 12;
  *minor = 1;
  return 0;
}
int nvrtcCompileProgram(void) { return ID; }

/* NOLINTBEGIN(bugprone-reserved-identifier): NVIDIA's names. */
int __nvJitLinkCreate_12_0(void) { return ID; }
int __nvJitLinkCreate_13_0(void) { return ID; }
int __nvJitLinkComplete_13_0(void) { return ID; }
int __nvJitLinkComplete_13_1(void) { return ID + offset_of_nvJitLinkComplete_13_1; }
/* NOLINTEND(bugprone-reserved-identifier) */

int clGetPlatformIDs(void) { return ID; }

int hiprtcVersion(void) { return ID; }
int hiprtcCompileProgram(void) { return ID; }
#ifdef OPENS
const char opened_by_name[] = OPENS;
#endif

#ifndef COMGR_VERSION
#define COMGR_VERSION 0 /* 29 stands for 2.9. */
#endif
void amd_comgr_get_version(size_t* major, size_t* minor) {
  *major = COMGR_VERSION / 10;
  *minor = COMGR_VERSION % 10;
}
int amd_comgr_do_action(void) { return ID; }

/* NOLINTNEXTLINE(bugprone-reserved-identifier): all that ROCm 6.0 exports of this function. */
int _Z24hipExtModuleLaunchKernelP18ihipModuleSymbol_tjjjjjjmP12ihipStream_tPPvS4_P11ihipEvent_tS6_j(
    void) {
  return ID;
}
int hipInit(void) { return ID; }
int hipGetDeviceCount(void) { return ID; }
int hipMemcpyToSymbol(void) { return ID + offset_of_hipMemcpyToSymbol; }
int hipMemcpyToSymbol_spt(void) { return ID + offset_of_hipMemcpyToSymbol_spt; }
int hipDrvGraphAddMemsetNode(void) { return ID + offset_of_hipDrvGraphAddMemsetNode; }
#endif
