/* Host code as people write it for cuBLAS. */
#include <cublas_v2.h>
#include <cuda_runtime.h>

typedef cublasStatus_t(CUBLASWINAPI* Destroy)(cublasHandle_t);

const char* scale(cuComplex* on_device, int count, cudaStream_t stream) {
  const cuComplex factor = make_cuComplex(0, 1);
  const Destroy destroy = cublasDestroy;
  cublasHandle_t handle = 0;
  cublasStatus_t status = cublasCreate(&handle);
  if (status == CUBLAS_STATUS_SUCCESS) status = cublasSetStream(handle, stream);
  if (status == CUBLAS_STATUS_SUCCESS) status = cublasCscal(handle, count, &factor, on_device, 1);
  destroy(handle);
  return cublasGetStatusString(status);
}
