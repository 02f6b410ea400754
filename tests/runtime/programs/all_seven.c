/* Calls each of the first seven APIs, and prints what it says. */
#include <gpushim/comgr.h>
#include <gpushim/cuda.h>
#include <gpushim/hip.h>
#include <gpushim/hiprtc.h>
#include <gpushim/nvjitlink.h>
#include <gpushim/nvrtc.h>
#include <gpushim/opencl.h>

#include <stdio.h>

int main(void) {
  const char* name = NULL;
  int count = -1;
  unsigned number = 1;
  cl_int status = CL_SUCCESS;
  size_t size = 1;

  cuGetErrorName(cuDeviceGetCount(&count), &name);
  printf("cuda %s, devices: %d\n", name, count);
  printf("nvrtc %s\n", nvrtcGetErrorString(nvrtcVersion(&count, &count)));
  printf("nvjitlink %s\n", nvJitLinkVersion(&number, &number) == NVJITLINK_ERROR_INTERNAL
                               ? "NVJITLINK_ERROR_INTERNAL"
                               : "other");
  number = 1;
  status = clGetPlatformIDs(0, NULL, &number);
  printf("opencl %s, platforms: %u\n",
         status == CL_PLATFORM_NOT_FOUND_KHR ? "CL_PLATFORM_NOT_FOUND_KHR" : "other", number);
  count = -1;
  name = hipGetErrorName(hipGetDeviceCount(&count));
  printf("hip %s, devices: %d\n", name, count);
  printf("hiprtc %s\n", hiprtcGetErrorString(hiprtcVersion(&count, &count)));
  amd_comgr_status_string(amd_comgr_get_isa_count(&size), &name);
  printf("comgr %s\n", name);
  return 0;
}
