// Uses the C++ part of cuBLAS's header, with functions of its own in place of the library's. The
// output must be the same under NVIDIA's header and under ours.
#include <cublas_v2.h>

#include <cstdio>
#include <initializer_list>

namespace {

int mode = 0;

// Programs count on the header to declare this.
using Memset = decltype(&std::memset);

template <typename... Numbers>
cublasStatus_t show(Numbers... numbers) {
  for (const long long number : {static_cast<long long>(numbers)...}) std::printf("%lld ", number);
  return CUBLAS_STATUS_SUCCESS;
}

}  // namespace

// NOLINTBEGIN(readability-named-parameter,readability-inconsistent-declaration-parameter-name)
cublasStatus_t cublasGetMathMode(cublasHandle_t, cublasMath_t* out) {
  *out = static_cast<cublasMath_t>(mode);
  return CUBLAS_STATUS_SUCCESS;
}

cublasStatus_t cublasSetEmulationStrategy(cublasHandle_t, cublasEmulationStrategy_t strategy) {
  return show(strategy);
}

cublasStatus_t cublasGemmStridedBatchedEx(cublasHandle_t, cublasOperation_t transa,
                                          cublasOperation_t transb, int m, int n, int k,
                                          const void*, const void*, cudaDataType a, int lda,
                                          long long a_stride, const void*, cudaDataType b, int ldb,
                                          long long b_stride, const void*, void*, cudaDataType c,
                                          int ldc, long long c_stride, int batches,
                                          cublasComputeType_t compute, cublasGemmAlgo_t algorithm) {
  return show(transa, transb, m, n, k, a, lda, a_stride, b, ldb, b_stride, c, ldc, c_stride,
              batches, compute, algorithm);
}

cublasStatus_t cublasGemmBatchedEx(cublasHandle_t, cublasOperation_t transa,
                                   cublasOperation_t transb, int m, int n, int k, const void*,
                                   const void* const*, cudaDataType a, int lda, const void* const*,
                                   cudaDataType b, int ldb, const void*, void* const*,
                                   cudaDataType c, int ldc, int batches,
                                   cublasComputeType_t compute, cublasGemmAlgo_t algorithm) {
  return show(transa, transb, m, n, k, a, lda, b, ldb, c, ldc, batches, compute, algorithm);
}

cublasStatus_t cublasGemmEx(cublasHandle_t, cublasOperation_t transa, cublasOperation_t transb,
                            int m, int n, int k, const void*, const void*, cudaDataType a, int lda,
                            const void*, cudaDataType b, int ldb, const void*, void*,
                            cudaDataType c, int ldc, cublasComputeType_t compute,
                            cublasGemmAlgo_t algorithm) {
  return show(transa, transb, m, n, k, a, lda, b, ldb, c, ldc, compute, algorithm);
}
// NOLINTEND(readability-named-parameter,readability-inconsistent-declaration-parameter-name)

int main() {
  for (const int math : {0, 1, 2, 3, 16, 18}) {
    mode = math;
    for (const cudaDataType type : {CUDA_R_16F, CUDA_C_16F, CUDA_R_16BF, CUDA_R_32F, CUDA_C_32F,
                                    CUDA_R_64F, CUDA_C_64F, CUDA_R_32I, CUDA_R_8I}) {
      show(cublasGemmEx(nullptr, CUBLAS_OP_T, CUBLAS_OP_N, 2, 3, 4, nullptr, nullptr, CUDA_R_8I, 5,
                        nullptr, CUDA_R_8U, 6, nullptr, nullptr, CUDA_R_32I, 7, type,
                        CUBLAS_GEMM_DEFAULT));
      show(cublasGemmBatchedEx(nullptr, CUBLAS_OP_T, CUBLAS_OP_N, 2, 3, 4, nullptr, nullptr,
                               CUDA_R_8I, 5, nullptr, CUDA_R_8U, 6, nullptr, nullptr, CUDA_R_32I, 7,
                               8, type, CUBLAS_GEMM_DEFAULT));
      show(cublasGemmStridedBatchedEx(nullptr, CUBLAS_OP_T, CUBLAS_OP_N, 2, 3, 4, nullptr, nullptr,
                                      CUDA_R_8I, 5, 50, nullptr, CUDA_R_8U, 6, 60, nullptr, nullptr,
                                      CUDA_R_32I, 7, 70, 8, type, CUBLAS_GEMM_DEFAULT));
    }
  }
  cublasSetEmulationStrategy(nullptr, CUDA_EMULATION_STRATEGY_EAGER);
}
