#ifdef __cplusplus
extern "C++" {
/* Typed overloads for memory. Each converts its arguments and calls a C function. */
template <typename T>
static inline cudaError_t cudaMalloc(T** ptr, size_t size) {
  return GPUSHIM_DETAIL_SCOPE::cudaMalloc((void**)ptr, size);
}

template <typename T>
static inline cudaError_t cudaMallocPitch(T** ptr, size_t* pitch, size_t width, size_t height) {
  return GPUSHIM_DETAIL_SCOPE::cudaMallocPitch((void**)ptr, pitch, width, height);
}

template <typename T>
static inline cudaError_t cudaMallocManaged(T** ptr, size_t size,
                                            unsigned flags = cudaMemAttachGlobal) {
  return GPUSHIM_DETAIL_SCOPE::cudaMallocManaged((void**)ptr, size, flags);
}

template <typename T>
static inline cudaError_t cudaHostAlloc(T** ptr, size_t size, unsigned flags) {
  return GPUSHIM_DETAIL_SCOPE::cudaHostAlloc((void**)ptr, size, flags);
}

template <typename T = void>
static inline cudaError_t cudaMallocHost(T** ptr, size_t size, unsigned flags = 0) {
  return GPUSHIM_DETAIL_SCOPE::cudaHostAlloc((void**)ptr, size, flags);
}

template <typename T>
static inline cudaError_t cudaHostGetDevicePointer(T** ptr, void* host, unsigned flags) {
  return GPUSHIM_DETAIL_SCOPE::cudaHostGetDevicePointer((void**)ptr, host, flags);
}

template <typename T>
static inline cudaError_t cudaMallocAsync(T** ptr, size_t size, cudaStream_t stream) {
  return GPUSHIM_DETAIL_SCOPE::cudaMallocAsync((void**)ptr, size, stream);
}

template <typename T>
static inline cudaError_t cudaMallocFromPoolAsync(T** ptr, size_t size, cudaMemPool_t pool,
                                                  cudaStream_t stream) {
  return GPUSHIM_DETAIL_SCOPE::cudaMallocFromPoolAsync((void**)ptr, size, pool, stream);
}

template <typename T = void>
static inline cudaError_t cudaMallocAsync(T** ptr, size_t size, cudaMemPool_t pool,
                                          cudaStream_t stream) {
  return GPUSHIM_DETAIL_SCOPE::cudaMallocFromPoolAsync((void**)ptr, size, pool, stream);
}

template <typename T>
static inline cudaError_t cudaStreamAttachMemAsync(cudaStream_t stream, T* ptr, size_t size = 0,
                                                   unsigned flags = cudaMemAttachSingle) {
  return GPUSHIM_DETAIL_SCOPE::cudaStreamAttachMemAsync(stream, (void*)ptr, size, flags);
}

#if CUDART_VERSION < 13000
template <typename T>
static inline cudaError_t cudaMemAdvise(T* ptr, size_t size, cudaMemoryAdvise advice,
                                        cudaMemLocation location) {
  return GPUSHIM_DETAIL_SCOPE::cudaMemAdvise_v2((const void*)ptr, size, advice, location);
}

template <typename T>
static inline cudaError_t cudaMemPrefetchAsync(T* ptr, size_t size, cudaMemLocation location,
                                               unsigned flags, cudaStream_t stream = nullptr) {
  return GPUSHIM_DETAIL_SCOPE::cudaMemPrefetchAsync_v2((const void*)ptr, size, location, flags,
                                                       stream);
}
#endif

/* Each batch has a second form, in which one location or set of attributes serves all of it. */
#if CUDART_VERSION >= 12090 && CUDART_VERSION < 13000
template <typename To, typename From>
static inline cudaError_t cudaMemcpyBatchAsync(To** to, From** from, size_t* sizes, size_t count,
                                               cudaMemcpyAttributes* attributes, size_t* starts,
                                               size_t runs, size_t* failed, cudaStream_t stream) {
  return GPUSHIM_DETAIL_SCOPE::cudaMemcpyBatchAsync((void**)to, (void**)from, sizes, count,
                                                    attributes, starts, runs, failed, stream);
}

template <typename To, typename From>
static inline cudaError_t cudaMemcpyBatchAsync(To** to, From** from, size_t* sizes, size_t count,
                                               cudaMemcpyAttributes attributes, size_t* failed,
                                               cudaStream_t stream) {
  size_t start = 0;
  return GPUSHIM_DETAIL_SCOPE::cudaMemcpyBatchAsync(to, from, sizes, count, &attributes, &start, 1,
                                                    failed, stream);
}
#elif CUDART_VERSION >= 13000
template <typename To, typename From>
static inline cudaError_t cudaMemcpyBatchAsync(To* const* to, From* const* from,
                                               const size_t* sizes, size_t count,
                                               cudaMemcpyAttributes* attributes, size_t* starts,
                                               size_t runs, cudaStream_t stream) {
  return GPUSHIM_DETAIL_SCOPE::cudaMemcpyBatchAsync((void* const*)to, (const void* const*)from,
                                                    sizes, count, attributes, starts, runs, stream);
}

template <typename To, typename From>
static inline cudaError_t cudaMemcpyBatchAsync(To* const* to, From* const* from,
                                               const size_t* sizes, size_t count,
                                               cudaMemcpyAttributes attributes,
                                               cudaStream_t stream) {
  size_t start = 0;
  return GPUSHIM_DETAIL_SCOPE::cudaMemcpyBatchAsync(to, from, sizes, count, &attributes, &start, 1,
                                                    stream);
}

template <typename T>
static inline cudaError_t cudaMemPrefetchBatchAsync(T** ptrs, size_t* sizes, size_t count,
                                                    cudaMemLocation* locations, size_t* starts,
                                                    size_t runs, unsigned long long flags,
                                                    cudaStream_t stream) {
  return GPUSHIM_DETAIL_SCOPE::cudaMemPrefetchBatchAsync((void**)ptrs, sizes, count, locations,
                                                         starts, runs, flags, stream);
}

template <typename T>
static inline cudaError_t cudaMemPrefetchBatchAsync(T** ptrs, size_t* sizes, size_t count,
                                                    cudaMemLocation location,
                                                    unsigned long long flags, cudaStream_t stream) {
  size_t start = 0;
  return GPUSHIM_DETAIL_SCOPE::cudaMemPrefetchBatchAsync(ptrs, sizes, count, &location, &start, 1,
                                                         flags, stream);
}

template <typename T>
static inline cudaError_t cudaMemDiscardAndPrefetchBatchAsync(T** ptrs, size_t* sizes, size_t count,
                                                              cudaMemLocation* locations,
                                                              size_t* starts, size_t runs,
                                                              unsigned long long flags,
                                                              cudaStream_t stream) {
  return GPUSHIM_DETAIL_SCOPE::cudaMemDiscardAndPrefetchBatchAsync(
      (void**)ptrs, sizes, count, locations, starts, runs, flags, stream);
}

template <typename T>
static inline cudaError_t cudaMemDiscardAndPrefetchBatchAsync(T** ptrs, size_t* sizes, size_t count,
                                                              cudaMemLocation location,
                                                              unsigned long long flags,
                                                              cudaStream_t stream) {
  size_t start = 0;
  return GPUSHIM_DETAIL_SCOPE::cudaMemDiscardAndPrefetchBatchAsync(ptrs, sizes, count, &location,
                                                                   &start, 1, flags, stream);
}
#endif

#if CUDART_VERSION >= 13020
template <typename To, typename From>
static inline cudaError_t cudaMemcpyAsync(To to, From from, size_t size,
                                          cudaMemcpyAttributes* attributes, cudaStream_t stream) {
  return GPUSHIM_DETAIL_SCOPE::cudaMemcpyWithAttributesAsync((void*)to, (const void*)from, size,
                                                             attributes, stream);
}
#endif
}
#endif
