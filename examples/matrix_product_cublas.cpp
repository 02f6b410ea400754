// The memory comes from the driver, so this works with the cuBLAS of CUDA 12 and of CUDA 13.
#include <gpushim/cublas.hpp>
#include <gpushim/cuda.hpp>

#include "matrix_product.hpp"

namespace cu = gpushim::cuda;
namespace blas = gpushim::cublas;

bool multiply_with_cublas(int size, const Matrix& a, const Matrix& b, Matrix& c) {
  if (cu::cuInit(0) != CUDA_SUCCESS || !blas::available()) return false;
  CUdevice device = 0;
  CUcontext context = nullptr;
  cu::check(cu::cuDeviceGet(&device, 0));
  cu::check(cu::cuDevicePrimaryCtxRetain(&context, device));
  cu::check(cu::cuCtxSetCurrent(context));

  const std::size_t bytes = c.size() * sizeof(float);
  CUdeviceptr memory = 0;
  cu::check(cu::cuMemAlloc(&memory, 3 * bytes));
  cu::check(cu::cuMemcpyHtoD(memory, a.data(), bytes));
  cu::check(cu::cuMemcpyHtoD(memory + bytes, b.data(), bytes));
  auto* all = reinterpret_cast<float*>(memory);  // NOLINT(performance-no-int-to-ptr)

  const float one = 1;
  const float zero = 0;
  cublasHandle_t handle = nullptr;
  blas::check(blas::cublasCreate(&handle));
  blas::check(blas::cublasSgemm(handle, CUBLAS_OP_N, CUBLAS_OP_N, size, size, size, &one, all, size,
                                all + c.size(), size, &zero, all + (2 * c.size()), size));
  cu::check(cu::cuMemcpyDtoH(c.data(), memory + (2 * bytes), bytes));
  blas::check(blas::cublasDestroy(handle));
  cu::check(cu::cuMemFree(memory));
  return true;
}
