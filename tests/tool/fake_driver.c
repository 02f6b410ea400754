/* A CUDA driver and a HIP runtime with one device, unless STATUS is an error or a variable that
   they read is set to anything but 0. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#ifndef STATUS
#define STATUS 0
#endif
#ifndef ON_INIT
#define ON_INIT /* A statement for cuInit to run, such as abort(). */
#endif
#ifndef VERSION
#define VERSION 12040
#endif

enum { no_device = 100 };

static int hides(const char* variable) {
  const char* value = getenv(variable);
  return value != NULL && strcmp(value, "0") != 0;
}

int cuInit(void) {
  ON_INIT;
  return hides("CUDA_VISIBLE_DEVICES") || hides("FUTURE_VISIBLE_DEVICES") ? no_device : STATUS;
}
int cuDriverGetVersion(int* version) {
  *version = VERSION;
  return 0;
}
int cuGetErrorString(int status, const char** words) {
  *words = status == 0 ? "no error" : "the driver's words";
  return 0;
}
int cuDeviceGetCount(int* count) {
  *count = 1;
  return 0;
}
int cuDeviceGet(int* device) {
  *device = 0;
  return 0;
}
int cuDeviceGetName(char* name, int size) {
  snprintf(name, size, "Fake GPU");
  return 0;
}

int hipInit(void) { return STATUS; }
int hipGetDeviceCount(int* count) {
  const int hidden =
      hides("HIP_VISIBLE_DEVICES") || hides("ROCR_VISIBLE_DEVICES") || hides("GPU_DEVICE_ORDINAL");
  const int status = hidden ? no_device : STATUS;
  *count = status == 0;
  return status;
}
/* The name is the first member. */
int hipGetDevicePropertiesR0600(char* properties) {
  memcpy(properties, "Fake GPU", sizeof "Fake GPU");
  return 0;
}
