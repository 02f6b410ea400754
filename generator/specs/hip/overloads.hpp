#ifdef __cplusplus
extern "C++" {
/* Typed overloads. Each converts its arguments and calls a C function. */
#ifndef __HIP_DISABLE_CPP_FUNCTIONS__
template <typename T>
static inline hipError_t hipMalloc(T** ptr, size_t size) {
  return GPUSHIM_DETAIL_SCOPE::hipMalloc((void**)ptr, size);
}

template <typename T>
static inline hipError_t hipMallocPitch(T** ptr, size_t* pitch, size_t width, size_t height) {
  return GPUSHIM_DETAIL_SCOPE::hipMallocPitch((void**)ptr, pitch, width, height);
}

template <typename T>
static inline hipError_t hipHostMalloc(T** ptr, size_t size,
                                       unsigned flags = hipHostMallocDefault) {
  return GPUSHIM_DETAIL_SCOPE::hipHostMalloc((void**)ptr, size, flags);
}

template <typename T>
static inline hipError_t hipHostAlloc(T** ptr, size_t size, unsigned flags = hipHostMallocDefault) {
  return GPUSHIM_DETAIL_SCOPE::hipHostAlloc((void**)ptr, size, flags);
}

template <typename T>
static inline hipError_t hipMallocManaged(T** ptr, size_t size,
                                          unsigned flags = hipMemAttachGlobal) {
  return GPUSHIM_DETAIL_SCOPE::hipMallocManaged((void**)ptr, size, flags);
}
#endif

template <typename T>
static inline hipError_t hipMallocFromPoolAsync(T** ptr, size_t size, hipMemPool_t pool,
                                                hipStream_t stream) {
  return GPUSHIM_DETAIL_SCOPE::hipMallocFromPoolAsync((void**)ptr, size, pool, stream);
}

template <typename T>
static inline hipError_t hipMallocAsync(T** ptr, size_t size, hipStream_t stream) {
  return GPUSHIM_DETAIL_SCOPE::hipMallocAsync((void**)ptr, size, stream);
}

template <typename T = void>
static inline hipError_t hipMallocAsync(T** ptr, size_t size, hipMemPool_t pool,
                                        hipStream_t stream) {
  return GPUSHIM_DETAIL_SCOPE::hipMallocFromPoolAsync((void**)ptr, size, pool, stream);
}

/* A device variable, given by itself. */
template <typename T>
static inline hipError_t hipGetSymbolAddress(void** ptr, const T& symbol) {
  return GPUSHIM_DETAIL_SCOPE::hipGetSymbolAddress(ptr, (const void*)&symbol);
}

template <typename T>
static inline hipError_t hipGetSymbolSize(size_t* size, const T& symbol) {
  return GPUSHIM_DETAIL_SCOPE::hipGetSymbolSize(size, (const void*)&symbol);
}

template <typename T>
static inline hipError_t hipMemcpyToSymbol(const T& symbol, const void* from, size_t size,
                                           size_t offset = 0,
                                           hipMemcpyKind kind = hipMemcpyHostToDevice) {
  return GPUSHIM_DETAIL_SCOPE::hipMemcpyToSymbol((const void*)&symbol, from, size, offset, kind);
}

template <typename T>
static inline hipError_t hipMemcpyToSymbolAsync(const T& symbol, const void* from, size_t size,
                                                size_t offset, hipMemcpyKind kind,
                                                hipStream_t stream = nullptr) {
  return GPUSHIM_DETAIL_SCOPE::hipMemcpyToSymbolAsync((const void*)&symbol, from, size, offset,
                                                      kind, stream);
}

template <typename T>
static inline hipError_t hipMemcpyFromSymbol(void* to, const T& symbol, size_t size,
                                             size_t offset = 0,
                                             hipMemcpyKind kind = hipMemcpyDeviceToHost) {
  return GPUSHIM_DETAIL_SCOPE::hipMemcpyFromSymbol(to, (const void*)&symbol, size, offset, kind);
}

template <typename T>
static inline hipError_t hipMemcpyFromSymbolAsync(void* to, const T& symbol, size_t size,
                                                  size_t offset, hipMemcpyKind kind,
                                                  hipStream_t stream = nullptr) {
  return GPUSHIM_DETAIL_SCOPE::hipMemcpyFromSymbolAsync(to, (const void*)&symbol, size, offset,
                                                        kind, stream);
}

/* A kernel, given as a function. */
template <typename Kernel>
static inline hipError_t hipOccupancyMaxActiveBlocksPerMultiprocessor(int* blocks, Kernel kernel,
                                                                      int threads, size_t shared) {
  return GPUSHIM_DETAIL_SCOPE::hipOccupancyMaxActiveBlocksPerMultiprocessor(
      blocks, (const void*)kernel, threads, shared);
}

template <typename Kernel>
static inline hipError_t hipOccupancyMaxActiveBlocksPerMultiprocessorWithFlags(
    int* blocks, Kernel kernel, int threads, size_t shared, unsigned flags) {
  return GPUSHIM_DETAIL_SCOPE::hipOccupancyMaxActiveBlocksPerMultiprocessorWithFlags(
      blocks, (const void*)kernel, threads, shared, flags);
}

template <typename Kernel>
static inline hipError_t hipOccupancyMaxPotentialBlockSize(int* blocks, int* threads, Kernel kernel,
                                                           size_t shared, uint32_t most_threads) {
  return GPUSHIM_DETAIL_SCOPE::hipOccupancyMaxPotentialBlockSize(
      blocks, threads, (const void*)kernel, shared, static_cast<int>(most_threads));
}

template <typename Kernel>
static inline hipError_t hipLaunchCooperativeKernel(Kernel kernel, dim3 grid, dim3 block,
                                                    void** arguments, unsigned shared,
                                                    hipStream_t stream) {
  return GPUSHIM_DETAIL_SCOPE::hipLaunchCooperativeKernel((const void*)kernel, grid, block,
                                                          arguments, shared, stream);
}

template <typename>
static inline hipError_t hipLaunchCooperativeKernelMultiDevice(hipLaunchParams* launches,
                                                               unsigned count, unsigned flags = 0) {
  return GPUSHIM_DETAIL_SCOPE::hipLaunchCooperativeKernelMultiDevice(
      launches, static_cast<int>(count), flags);
}

template <typename>
static inline hipError_t hipExtLaunchMultiKernelMultiDevice(hipLaunchParams* launches,
                                                            unsigned count, unsigned flags = 0) {
  return GPUSHIM_DETAIL_SCOPE::hipExtLaunchMultiKernelMultiDevice(launches, static_cast<int>(count),
                                                                  flags);
}

template <typename SharedFor, typename Kernel>
static inline hipError_t hipOccupancyMaxPotentialBlockSizeVariableSMemWithFlags(
    int* blocks, int* threads, Kernel kernel, SharedFor shared_for, int most_threads = 0,
    unsigned flags = 0) {
  const void* const entry = (const void*)kernel;
  if (!blocks || !threads || !entry) return hipErrorInvalidValue;
  int device = 0;
  gpushim_detail::BlockSizeSearch search{};
  hipFuncAttributes attributes{};
  hipError_t status = GPUSHIM_DETAIL_SCOPE::hipGetDevice(&device);
  if (status == hipSuccess)
    status = GPUSHIM_DETAIL_SCOPE::hipDeviceGetAttribute(&search.warp, hipDeviceAttributeWarpSize,
                                                         device);
  if (status == hipSuccess)
    status = GPUSHIM_DETAIL_SCOPE::hipDeviceGetAttribute(
        &search.processors, hipDeviceAttributeMultiprocessorCount, device);
  if (status == hipSuccess) status = GPUSHIM_DETAIL_SCOPE::hipFuncGetAttributes(&attributes, entry);
  if (status != hipSuccess) return status;
  return search.run(
      blocks, threads, attributes.maxThreadsPerBlock, most_threads, hipSuccess,
      [&](int* resident, int size) {
        return GPUSHIM_DETAIL_SCOPE::hipOccupancyMaxActiveBlocksPerMultiprocessorWithFlags(
            resident, entry, size, shared_for(size), flags);
      });
}

template <typename SharedFor, typename Kernel>
static inline hipError_t hipOccupancyMaxPotentialBlockSizeVariableSMem(int* blocks, int* threads,
                                                                       Kernel kernel,
                                                                       SharedFor shared_for,
                                                                       int most_threads = 0) {
  return GPUSHIM_DETAIL_SCOPE::hipOccupancyMaxPotentialBlockSizeVariableSMemWithFlags(
      blocks, threads, kernel, shared_for, most_threads);
}

#if HIP_VERSION_MAJOR >= 7
template <typename... Parameters, typename... Arguments>
static inline hipError_t hipLaunchKernelEx(const hipLaunchConfig_t* config,
                                           void (*kernel)(Parameters...),
                                           Arguments&&... arguments) {
  /* The runtime reads each argument through a pointer, so it must first have the kernel's type. */
  struct Converted {
    static hipError_t launch(const hipLaunchConfig_t* with, const void* entry,
                             Parameters... values) {
      void* addresses[] = {(void*)&values..., nullptr};
      return GPUSHIM_DETAIL_SCOPE::hipLaunchKernelExC(with, entry, addresses);
    }
  };
  return Converted::launch(config, (const void*)kernel, static_cast<Arguments&&>(arguments)...);
}
#endif

#if HIP_VERSION >= 70200000
template <typename Kernel>
static inline hipError_t hipOccupancyAvailableDynamicSMemPerBlock(size_t* shared, Kernel kernel,
                                                                  int blocks, int threads) {
  return GPUSHIM_DETAIL_SCOPE::hipOccupancyAvailableDynamicSMemPerBlock(shared, (const void*)kernel,
                                                                        blocks, threads);
}

/* The earlier signatures, which took each list of options through one more pointer. */
static inline hipError_t hipLibraryLoadData(hipLibrary_t* library, const void* code,
                                            hipJitOption** jit, void** jit_values,
                                            unsigned jit_count, hipLibraryOption** options,
                                            void** values, unsigned count) {
  return GPUSHIM_DETAIL_SCOPE::hipLibraryLoadData(library, code, jit ? *jit : nullptr, jit_values,
                                                  jit_count, options ? *options : nullptr, values,
                                                  count);
}

static inline hipError_t hipLibraryLoadFromFile(hipLibrary_t* library, const char* file,
                                                hipJitOption** jit, void** jit_values,
                                                unsigned jit_count, hipLibraryOption** options,
                                                void** values, unsigned count) {
  return GPUSHIM_DETAIL_SCOPE::hipLibraryLoadFromFile(library, file, jit ? *jit : nullptr,
                                                      jit_values, jit_count,
                                                      options ? *options : nullptr, values, count);
}
#endif
}
#endif
