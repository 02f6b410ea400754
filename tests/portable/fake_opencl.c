/* An OpenCL library that has one platform with no device, and only these functions. */
#include <stddef.h>
#include <stdint.h>

#ifdef _WIN32
#define EXPORT __declspec(dllexport)
#else
#define EXPORT
#endif

enum { success = 0, device_not_found = -1, invalid_value = -30 };

EXPORT int32_t clGetPlatformIDs(uint32_t room, void** platforms, uint32_t* count) {
  static int platform;
#ifdef CRASHES
  volatile int* volatile nowhere = NULL;
  *nowhere = 0; /* NOLINT(clang-analyzer-core.NullDereference) */
#endif
  if (platforms == NULL && count == NULL) return invalid_value;
  if (platforms != NULL && room > 0) platforms[0] = &platform;
  if (count != NULL) *count = 1;
  return success;
}

EXPORT int32_t clGetDeviceIDs(void* platform, uint64_t type, uint32_t room, void** devices,
                              uint32_t* count) {
  (void)platform, (void)type, (void)room, (void)devices;
  if (count != NULL) *count = 0;
  return device_not_found;
}

/* Stores its other arguments in `host`, each pointer as the number that it points to. It has more
   arguments than any processor passes in registers. */
EXPORT int32_t clEnqueueReadBufferRect(const size_t* queue, const size_t* buffer, uint32_t blocking,
                                       const size_t* buffer_origin, const size_t* host_origin,
                                       const size_t* region, size_t buffer_row, size_t buffer_slice,
                                       size_t host_row, size_t host_slice, size_t* host,
                                       uint32_t wait_count, const size_t* wait_list,
                                       const size_t* event) {
  const size_t arguments[] = {*queue,     *buffer,    blocking,     *buffer_origin, *host_origin,
                              *region,    buffer_row, buffer_slice, host_row,       host_slice,
                              wait_count, *wait_list, *event};
  for (size_t index = 0; index < sizeof arguments / sizeof *arguments; ++index)
    host[index] = arguments[index];
  return success;
}
