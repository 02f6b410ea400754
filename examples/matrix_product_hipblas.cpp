#include <gpushim/hip.hpp>
#include <gpushim/hipblas.hpp>

#include "matrix_product.hpp"

namespace hip = gpushim::hip;
namespace blas = gpushim::hipblas;

bool multiply_with_hipblas(int size, const Matrix& a, const Matrix& b, Matrix& c) {
  int devices = 0;
  if (hip::hipGetDeviceCount(&devices) != hipSuccess || devices == 0 || !blas::available())
    return false;

  const std::size_t bytes = c.size() * sizeof(float);
  float* all = nullptr;
  hip::check(hip::hipMalloc(&all, 3 * bytes));
  hip::check(hip::hipMemcpy(all, a.data(), bytes, hipMemcpyHostToDevice));
  hip::check(hip::hipMemcpy(all + c.size(), b.data(), bytes, hipMemcpyHostToDevice));

  const float one = 1;
  const float zero = 0;
  hipblasHandle_t handle = nullptr;
  blas::check(blas::hipblasCreate(&handle));
  blas::check(blas::hipblasSgemm(handle, HIPBLAS_OP_N, HIPBLAS_OP_N, size, size, size, &one, all,
                                 size, all + c.size(), size, &zero, all + (2 * c.size()), size));
  hip::check(hip::hipMemcpy(c.data(), all + (2 * c.size()), bytes, hipMemcpyDeviceToHost));
  blas::check(blas::hipblasDestroy(handle));
  hip::check(hip::hipFree(all));
  return true;
}
