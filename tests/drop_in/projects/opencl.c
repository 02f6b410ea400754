/* Host code for Khronos's SDK. It prints how many platforms there are. */
#define CL_TARGET_OPENCL_VERSION 300
#include <CL/cl.h>
#include <stdio.h>

int main(void) {
  cl_uint count = 0;
  const cl_int status = clGetPlatformIDs(0, NULL, &count);
  printf("%d %s\n", status, count > 0 ? "some" : "none");
  return 0;
}
