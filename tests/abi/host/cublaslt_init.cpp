// Shows the sizes that cuBLASLt's inline functions pass on. The output must be the same under
// NVIDIA's header and under ours.
#include <cublasLt.h>

#include <cstdio>
#include <initializer_list>

namespace {

template <typename... Numbers>
cublasStatus_t show(Numbers... numbers) {
  for (const long long number : {static_cast<long long>(numbers)...}) std::printf("%lld ", number);
  return CUBLAS_STATUS_SUCCESS;
}

}  // namespace

// NOLINTBEGIN(readability-named-parameter,readability-inconsistent-declaration-parameter-name)
cublasStatus_t cublasLtMatrixLayoutInit_internal(cublasLtMatrixLayout_t, size_t size,
                                                 cudaDataType type, uint64_t rows, uint64_t columns,
                                                 int64_t stride) {
  return show(size, type, rows, columns, stride);
}

cublasStatus_t cublasLtMatmulDescInit_internal(cublasLtMatmulDesc_t, size_t size,
                                               cublasComputeType_t compute, cudaDataType_t scale) {
  return show(size, compute, scale);
}

cublasStatus_t cublasLtMatrixTransformDescInit_internal(cublasLtMatrixTransformDesc_t, size_t size,
                                                        cudaDataType scale) {
  return show(size, scale);
}

cublasStatus_t cublasLtMatmulPreferenceInit_internal(cublasLtMatmulPreference_t, size_t size) {
  return show(size);
}
// NOLINTEND(readability-named-parameter,readability-inconsistent-declaration-parameter-name)

int main() {
  cublasLtMatrixLayoutInit(nullptr, CUDA_R_16F, 3, 4, 5);
  cublasLtMatmulDescInit(nullptr, CUBLAS_COMPUTE_32F, CUDA_R_64F);
  cublasLtMatrixTransformDescInit(nullptr, CUDA_R_64F);
  cublasLtMatmulPreferenceInit(nullptr);
}
