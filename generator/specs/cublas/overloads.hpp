#ifdef __cplusplus
extern "C++" {
/* Before CUDA 11, a data type said how to compute. The handle's mode supplies the rest. */
static inline cublasStatus_t cublasMigrateComputeType(cublasHandle_t handle, cudaDataType_t type,
                                                      cublasComputeType_t* compute) {
  static const struct {
    cudaDataType_t type;
    cublasComputeType_t usual;
    cublasComputeType_t pedantic;
  } meanings[] = {{CUDA_R_16F, CUBLAS_COMPUTE_16F, CUBLAS_COMPUTE_16F_PEDANTIC},
                  {CUDA_R_32F, CUBLAS_COMPUTE_32F, CUBLAS_COMPUTE_32F_PEDANTIC},
                  {CUDA_C_32F, CUBLAS_COMPUTE_32F, CUBLAS_COMPUTE_32F_PEDANTIC},
                  {CUDA_R_64F, CUBLAS_COMPUTE_64F, CUBLAS_COMPUTE_64F_PEDANTIC},
                  {CUDA_C_64F, CUBLAS_COMPUTE_64F, CUBLAS_COMPUTE_64F_PEDANTIC},
                  {CUDA_R_32I, CUBLAS_COMPUTE_32I, CUBLAS_COMPUTE_32I_PEDANTIC}};
  cublasMath_t mode = CUBLAS_DEFAULT_MATH;
  const cublasStatus_t status = GPUSHIM_DETAIL_SCOPE::cublasGetMathMode(handle, &mode);
  if (status != CUBLAS_STATUS_SUCCESS) return status;
  /* The higher bits of the mode are flags. */
  const bool is_pedantic =
      mode % CUBLAS_MATH_DISALLOW_REDUCED_PRECISION_REDUCTION == CUBLAS_PEDANTIC_MATH;
  for (const auto& meaning : meanings) {
    if (meaning.type != type) continue;
    *compute = is_pedantic ? meaning.pedantic : meaning.usual;
    return CUBLAS_STATUS_SUCCESS;
  }
  return CUBLAS_STATUS_NOT_SUPPORTED;
}

static inline cublasStatus_t cublasGemmEx(cublasHandle_t handle, cublasOperation_t transa,
                                          cublasOperation_t transb, int m, int n, int k,
                                          const void* alpha, const void* a, cudaDataType a_type,
                                          int lda, const void* b, cudaDataType b_type, int ldb,
                                          const void* beta, void* c, cudaDataType c_type, int ldc,
                                          cudaDataType type, cublasGemmAlgo_t algorithm) {
  cublasComputeType_t compute = CUBLAS_COMPUTE_32F;
  const cublasStatus_t status =
      GPUSHIM_DETAIL_SCOPE::cublasMigrateComputeType(handle, type, &compute);
  if (status != CUBLAS_STATUS_SUCCESS) return status;
  return GPUSHIM_DETAIL_SCOPE::cublasGemmEx(handle, transa, transb, m, n, k, alpha, a, a_type, lda,
                                            b, b_type, ldb, beta, c, c_type, ldc, compute,
                                            algorithm);
}

static inline cublasStatus_t cublasGemmBatchedEx(
    cublasHandle_t handle, cublasOperation_t transa, cublasOperation_t transb, int m, int n, int k,
    const void* alpha, const void* const* a, cudaDataType a_type, int lda, const void* const* b,
    cudaDataType b_type, int ldb, const void* beta, void* const* c, cudaDataType c_type, int ldc,
    int batches, cudaDataType type, cublasGemmAlgo_t algorithm) {
  cublasComputeType_t compute = CUBLAS_COMPUTE_32F;
  const cublasStatus_t status =
      GPUSHIM_DETAIL_SCOPE::cublasMigrateComputeType(handle, type, &compute);
  if (status != CUBLAS_STATUS_SUCCESS) return status;
  return GPUSHIM_DETAIL_SCOPE::cublasGemmBatchedEx(handle, transa, transb, m, n, k, alpha, a,
                                                   a_type, lda, b, b_type, ldb, beta, c, c_type,
                                                   ldc, batches, compute, algorithm);
}

static inline cublasStatus_t cublasGemmStridedBatchedEx(
    cublasHandle_t handle, cublasOperation_t transa, cublasOperation_t transb, int m, int n, int k,
    const void* alpha, const void* a, cudaDataType a_type, int lda, long long a_stride,
    const void* b, cudaDataType b_type, int ldb, long long b_stride, const void* beta, void* c,
    cudaDataType c_type, int ldc, long long c_stride, int batches, cudaDataType type,
    cublasGemmAlgo_t algorithm) {
  cublasComputeType_t compute = CUBLAS_COMPUTE_32F;
  const cublasStatus_t status =
      GPUSHIM_DETAIL_SCOPE::cublasMigrateComputeType(handle, type, &compute);
  if (status != CUBLAS_STATUS_SUCCESS) return status;
  return GPUSHIM_DETAIL_SCOPE::cublasGemmStridedBatchedEx(
      handle, transa, transb, m, n, k, alpha, a, a_type, lda, a_stride, b, b_type, ldb, b_stride,
      beta, c, c_type, ldc, c_stride, batches, compute, algorithm);
}

#if CUBLAS_VER_MAJOR >= 13
/* The toolkit's enumeration and cuBLAS's own have the same values. */
static inline cublasStatus_t cublasSetEmulationStrategy(cublasHandle_t handle,
                                                        cudaEmulationStrategy strategy) {
  return GPUSHIM_DETAIL_SCOPE::cublasSetEmulationStrategy(
      handle, static_cast<cublasEmulationStrategy_t>(strategy));
}

static inline cublasStatus_t cublasGetEmulationStrategy(cublasHandle_t handle,
                                                        cudaEmulationStrategy* strategy) {
  return GPUSHIM_DETAIL_SCOPE::cublasGetEmulationStrategy(
      handle, reinterpret_cast<cublasEmulationStrategy_t*>(strategy));
}
#endif
}
#endif
