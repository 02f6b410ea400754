/* A few functions of each vendor's library. They succeed, and compile and launch nothing. */
#include <stddef.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#if defined(HANGING)
__attribute__((constructor)) static void hang(void) { pause(); }
#elif defined(NEEDY)
void tally_reset(void);
void use_another_library(void) { tally_reset(); }
#endif

enum { cuda_invalid_value = 1, cuda_stub_library = 34 };

int cuInit(unsigned flags) { return flags == 0 ? 0 : cuda_invalid_value; }
int cuDriverGetVersion(int* version) {
  *version = 12040;
#ifdef STUB
  return cuda_stub_library;
#else
  return 0;
#endif
}
int cuDeviceGetCount(int* count) {
  *count = 1;
  return 0;
}
int cuDeviceGet(int* device, int index) {
  *device = index;
  return 0;
}
int cuDeviceGetName(char* name, int size, int device) {
  snprintf(name, (size_t)size, "Stand-in %d", device);
  return 0;
}
int cuMemAlloc_v2(unsigned long long* memory, size_t size) {
  *memory = 0x1000 + size;
  return 0;
}

int nvrtcVersion(int* major, int* minor) {
  *major = 12;
  *minor = 1;
  return 0;
}
int nvrtcCompileProgram(void) { return 0; }

/* NOLINTBEGIN(bugprone-reserved-identifier): NVIDIA's names. */
int __nvJitLinkCreate_12_0(void) { return 0; }
int __nvJitLinkCreate_13_0(void) { return 0; }
int __nvJitLinkComplete_12_0(void) { return 0; }
int __nvJitLinkComplete_13_0(void) { return 0; }
/* NOLINTEND(bugprone-reserved-identifier) */

int clGetPlatformIDs(void) { return 0; }
static int terminate_context(void) { return 0; }
int (*clGetExtensionFunctionAddressForPlatform(void* platform, const char* name))(void) {
  (void)platform;
  return strcmp(name, "clTerminateContextKHR") == 0 ? terminate_context : NULL;
}

int hipInit(void) { return 0; }
int hipGetDeviceCount(void) { return 0; }
int hipDrvGraphAddMemsetNode(void) { return 0; }

int hiprtcVersion(void) { return 0; }
int hiprtcCompileProgram(void) { return 0; }

void amd_comgr_get_version(size_t* major, size_t* minor) { *major = *minor = 0; }
int amd_comgr_do_action(void) { return 0; }
int amd_comgr_get_isa_name(void) { return 0; }
