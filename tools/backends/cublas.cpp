#include GPUSHIM_TOOL_HEADER

#include "shared/product.hpp"

namespace gpushim::tool {
namespace {

namespace cublas = gpushim::GPUSHIM_TOOL_BINDING;

int property(libraryPropertyType which) {
  int value = 0;
  cublas::check(cublas::cublasGetProperty(which, &value));
  return value;
}

Checked check() {
  const Gpu gpu("cuda");
  if (!gpu.exists()) return only_version(property(MAJOR_VERSION), property(MINOR_VERSION));
  cublasHandle_t handle = nullptr;
  cublas::check(cublas::cublasCreate(&handle));
  check_gemm<float>(gpu, "the product", [&](auto... rest) {
    cublas::check(cublas::cublasSgemm(handle, CUBLAS_OP_N, CUBLAS_OP_N, rest...));
  });
  check_gemm<__half>(gpu, "the product in half precision", [&](auto... rest) {
    cublas::check(cublas::cublasHgemm(handle, CUBLAS_OP_N, CUBLAS_OP_N, rest...));
  });
  return gpu.passed();
}

}  // namespace

Operations GPUSHIM_TOOL_OPERATIONS() { return {check}; }

}  // namespace gpushim::tool
