/* Each gives the library the size of a descriptor that the caller has allocated. The
   parentheses keep a C++ wrapper from finding the C function too. */
static inline cublasStatus_t cublasLtMatrixLayoutInit(cublasLtMatrixLayout_t layout,
                                                      cudaDataType type, uint64_t rows,
                                                      uint64_t columns, int64_t stride) {
  return (cublasLtMatrixLayoutInit_internal)(layout, sizeof *layout, type, rows, columns, stride);
}

static inline cublasStatus_t cublasLtMatmulDescInit(cublasLtMatmulDesc_t descriptor,
                                                    cublasComputeType_t compute,
                                                    cudaDataType_t scale) {
  return (cublasLtMatmulDescInit_internal)(descriptor, sizeof *descriptor, compute, scale);
}

static inline cublasStatus_t cublasLtMatrixTransformDescInit(
    cublasLtMatrixTransformDesc_t descriptor, cudaDataType scale) {
  return (cublasLtMatrixTransformDescInit_internal)(descriptor, sizeof *descriptor, scale);
}

static inline cublasStatus_t cublasLtMatmulPreferenceInit(cublasLtMatmulPreference_t preference) {
  return (cublasLtMatmulPreferenceInit_internal)(preference, sizeof *preference);
}

#if CUBLAS_VER_MAJOR >= 13
static inline cublasStatus_t cublasLtGroupedMatrixLayoutInit(cublasLtMatrixLayout_t layout,
                                                             cudaDataType type, int groups,
                                                             const void* rows, const void* columns,
                                                             const void* strides) {
  return (cublasLtGroupedMatrixLayoutInit_internal)(layout, sizeof *layout, type, groups, rows,
                                                    columns, strides);
}

static inline cublasStatus_t cublasLtEmulationDescInit(cublasLtEmulationDesc_t descriptor) {
  return (cublasLtEmulationDescInit_internal)(descriptor, sizeof *descriptor);
}
#endif
