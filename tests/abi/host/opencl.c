/* Host code for Khronos's headers, in the common ground of C and C++. */
#define CL_TARGET_OPENCL_VERSION 200
#include <CL/opencl.h>

#if !defined(CL_VERSION_2_0) || defined(CL_VERSION_2_1) || defined(CL_DEVICE_NUMERIC_VERSION)
#error "the target version does not gate the header"
#endif

/* A later version's name is free for the program's own use. */
int clCloneKernel(void) { return CL_MAKE_VERSION_KHR(2, 0, 0); }

static void CL_CALLBACK on_free(cl_mem memory, void* slot) { *(cl_mem*)slot = memory; }

cl_int use(cl_kernel kernel, cl_mem memory, cl_platform_id platform, cl_mem* freed) {
  cl_float4 colour = {{CL_M_PI_F, CL_FLT_MAX, CL_INFINITY, 0}};
  cl_image_desc image;
  cl_uint count = 0;
  clIcdGetPlatformIDsKHR_fn list = clIcdGetPlatformIDsKHR;
  image.mem_object = memory;
  colour.s[3] = (cl_float)CL_UINT_MAX;
  if (list(1, &platform, &count) == CL_PLATFORM_NOT_FOUND_KHR) return CL_INVALID_PLATFORM;
  if (clSetMemObjectDestructorCallback(image.buffer, on_free, (void*)freed) != CL_SUCCESS) return 1;
  return clSetKernelArg(kernel, 0, sizeof colour, &colour);
}
