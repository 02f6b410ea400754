#include GPUSHIM_TOOL_HEADER

#include "shared/product.hpp"

namespace gpushim::tool {
namespace {

namespace lt = gpushim::GPUSHIM_TOOL_BINDING;

cublasLtMatrixLayout_t layout(int rows, int columns) {
  cublasLtMatrixLayout_t made = nullptr;
  lt::check(lt::cublasLtMatrixLayoutCreate(&made, CUDA_R_32F, rows, columns, rows));
  return made;
}

Checked check() {
  cublasLtMatmulDesc_t operation = nullptr;
  lt::check(lt::cublasLtMatmulDescCreate(&operation, CUBLAS_COMPUTE_32F, CUDA_R_32F));
  cublasLtMatrixLayout_t a_layout = layout(MatrixProduct::m, MatrixProduct::k);
  cublasLtMatrixLayout_t b_layout = layout(MatrixProduct::k, MatrixProduct::n);
  cublasLtMatrixLayout_t c_layout = layout(MatrixProduct::m, MatrixProduct::n);
  const Gpu gpu("cuda");
  if (!gpu.exists()) return no_device("it made the descriptors of a product");

  check_product<float>(gpu, "the product", [&](const float* a, const float* b, float* c) {
    const float one = 1;
    const float zero = 0;
    cublasLtHandle_t handle = nullptr;
    lt::check(lt::cublasLtCreate(&handle));
    lt::check(lt::cublasLtMatmul(handle, operation, &one, a, a_layout, b, b_layout, &zero, c,
                                 c_layout, c, c_layout, nullptr, nullptr, 0, nullptr));
  });
  return gpu.passed();
}

}  // namespace

Operations GPUSHIM_TOOL_OPERATIONS() { return {check}; }

}  // namespace gpushim::tool
