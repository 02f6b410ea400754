/* An OpenCL driver as the extension cl_khr_icd describes it, with one device unless
   ZE_AFFINITY_MASK is set. ON_INIT is a statement that it runs as it starts. */
#include <stdint.h>
#include <stdlib.h>

#ifndef ON_INIT
#define ON_INIT
#endif

static int get_device_ids(void* platform, uint64_t type, unsigned size, void* devices,
                          unsigned* count) {
  enum { device_not_found = -1 };
  (void)platform, (void)type, (void)size, (void)devices;
  *count = getenv("ZE_AFFINITY_MASK") == NULL;
  return *count != 0 ? 0 : device_not_found;
}

typedef void (*Function)(void);
static const Function dispatch[] = {NULL, NULL, (Function)get_device_ids};
static const Function* const platform = dispatch;

static int get_platform_ids(unsigned size, const void** platforms, unsigned* count) {
  ON_INIT;
  if (size != 0) *platforms = (const void*)&platform;
  if (count != NULL) *count = 1;
  return 0;
}

Function clGetExtensionFunctionAddress(void) { return (Function)get_platform_ids; }
