// Otherwise a half-precision number is only its bits.
#define HIPBLAS_USE_HIP_HALF

#include GPUSHIM_TOOL_HEADER

#include "shared/product.hpp"

namespace gpushim::tool {
namespace {

namespace hipblas = gpushim::GPUSHIM_TOOL_BINDING;

Checked check() {
  const Gpu gpu("hip");
  if (!gpu.exists()) {
    // hipBLAS has no function that tells its version.
    const char* name = hipblas::hipblasStatusToString(HIPBLAS_STATUS_SUCCESS);
    if (name == nullptr || std::string(name) != "HIPBLAS_STATUS_SUCCESS")
      throw std::runtime_error("the library has another name for HIPBLAS_STATUS_SUCCESS");
    return no_device("it names a status code");
  }
  hipblasHandle_t handle = nullptr;
  hipblas::check(hipblas::hipblasCreate(&handle));
  check_gemm<float>(gpu, "the product", [&](auto... rest) {
    hipblas::check(hipblas::hipblasSgemm(handle, HIPBLAS_OP_N, HIPBLAS_OP_N, rest...));
  });
  check_gemm<hipblasHalf>(gpu, "the product in half precision", [&](auto... rest) {
    hipblas::check(hipblas::hipblasHgemm(handle, HIPBLAS_OP_N, HIPBLAS_OP_N, rest...));
  });
  return gpu.passed();
}

}  // namespace

Operations GPUSHIM_TOOL_OPERATIONS() { return {check}; }

}  // namespace gpushim::tool
