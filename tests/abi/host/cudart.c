/* Host code for NVIDIA's headers, in the common ground of C and C++. */
#include <cuComplex.h>
#include <cuda_gl_interop.h>
#include <cuda_profiler_api.h>
#include <cuda_runtime.h>
#include <device_launch_parameters.h>
#include <math_constants.h>

__host__ __device__ static float last_of(float4 vector) { return vector.w; }

cudaError_t fill(cudaArray_t* array, GLuint buffer) {
  struct cudaDeviceProp properties;
  struct cudaGraphicsResource* resource = NULL;
  struct cudaPitchedPtr rows = make_cudaPitchedPtr(NULL, 0, 1, 1);
  const float depth = last_of(make_float4(1, 2, 3, cuCabsf(make_cuComplex(CUDART_PI_F, 0))));
  const struct cudaExtent extent = make_cudaExtent(4, 4, (size_t)depth);
  const struct cudaChannelFormatDesc format =
      cudaCreateChannelDesc(32, 0, 0, 0, cudaChannelFormatKindFloat);
  const dim3 grid = {CUDART_VERSION / 1000, 1, 1};
  cudaError_t status = cudaGetDeviceProperties(&properties, 0);
  if (status == cudaSuccess && properties.managedMemory) status = cudaMalloc3D(&rows, extent);
  if (status == cudaSuccess) status = cudaMalloc3DArray(array, &format, extent, cudaArrayDefault);
  if (status == cudaSuccess) status = cudaGraphicsGLRegisterBuffer(&resource, buffer, 0);
  if (status == cudaSuccess) status = cudaProfilerStart();
  if (status != cudaSuccess) return status;
  return cudaLaunchKernel((const void*)resource, grid, grid, NULL, 0, cudaStreamPerThread);
}
