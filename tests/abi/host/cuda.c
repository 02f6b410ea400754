/* Host code for NVIDIA's headers, in the common ground of C and C++. */
#include <cuda.h>
#include <cudaGL.h>
#include <cudaProfiler.h>
#include <cudaTypedefs.h>

CUresult copy_rows(CUdeviceptr to, const void* from, GLuint buffer) {
  CUDA_MEMCPY2D* copy = (CUDA_MEMCPY2D*)calloc(1, sizeof(CUDA_MEMCPY2D));
  CUgraphicsResource resource = NULL;
  CUdevResource share;
  PFN_cuMemAlloc_v3020 allocate = cuMemAlloc;
  void* extra[] = {CU_LAUNCH_PARAM_BUFFER_POINTER, NULL, CU_LAUNCH_PARAM_END};
  CUresult status = allocate(&to, sizeof(CUtensorMap));
  if (copy == NULL) return CUDA_ERROR_OUT_OF_MEMORY;
  copy->srcMemoryType = CU_MEMORYTYPE_HOST;
  copy->srcHost = from;
  copy->dstDevice = to;
  share.sm.smCount = CUDA_VERSION / 1000;
  if (status == CUDA_SUCCESS) status = cuMemcpy2DAsync(copy, CU_STREAM_PER_THREAD);
  free(copy);
  if (status == CUDA_SUCCESS) status = cuGraphicsGLRegisterBuffer(&resource, buffer, GL_NONE);
  if (status == CUDA_SUCCESS) status = cuProfilerStart();
  if (status == CUDA_SUCCESS) status = cuGetProcAddress("cuInit", extra + 1, CUDA_VERSION, 0, NULL);
  if (status != CUDA_SUCCESS) return status;
  return cuLaunchKernel(NULL, share.sm.smCount, 1, 1, 1, 1, 1, 0, NULL, NULL, extra);
}

void CUDA_CB on_done(void* flag) { *(cuuint32_t*)flag = 1; }
