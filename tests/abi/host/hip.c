/* Host code for AMD's header, in the common ground of C and C++. */
#include <hip/hip_runtime_api.h>

__host__ __device__ static float last_of(float4 vector) { return vector.w; }

hipError_t fill(hipArray_t* array) {
  hipDeviceProp_t properties;
  hipPitchedPtr rows = make_hipPitchedPtr(NULL, 0, 1, 1);
  const hipExtent extent = make_hipExtent(4, 4, (size_t)last_of(make_float4(1, 2, 3, 4)));
  const hipChannelFormatDesc format = hipCreateChannelDesc(32, 0, 0, 0, hipChannelFormatKindFloat);
  const dim3 grid = {HIP_VERSION_MAJOR, 1, 1};
  hipError_t status = hipGetDeviceProperties(&properties, 0);
  if (status == hipSuccess && properties.arch.hasDoubles) status = hipMalloc3D(&rows, extent);
  if (status == hipSuccess) status = hipMalloc3DArray(array, &format, extent, hipArrayDefault);
  return status == hipSuccess ? hipConfigureCall(grid, grid, 0, hipStreamPerThread) : status;
}
