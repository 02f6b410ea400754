#ifdef __cplusplus
extern "C++" {
/* The forms that some functions had in earlier releases. */
static inline cudaError_t cudaEventCreate(cudaEvent_t* event, unsigned flags) {
  return GPUSHIM_DETAIL_SCOPE::cudaEventCreateWithFlags(event, flags);
}

static inline cudaError_t cudaGraphInstantiate(cudaGraphExec_t* executable, cudaGraph_t graph,
                                               cudaGraphNode_t* /*failed*/, char* /*log*/,
                                               size_t /*log_size*/) {
  return GPUSHIM_DETAIL_SCOPE::cudaGraphInstantiate(executable, graph, 0);
}

/* Overloads that take a kernel as a function, or as a handle. */
template <typename Kernel>
static inline cudaError_t cudaLaunchKernel(Kernel* kernel, dim3 grid, dim3 block, void** arguments,
                                           size_t shared = 0, cudaStream_t stream = nullptr) {
  return GPUSHIM_DETAIL_SCOPE::cudaLaunchKernel((const void*)kernel, grid, block, arguments, shared,
                                                stream);
}

template <typename Kernel>
static inline cudaError_t cudaLaunchCooperativeKernel(Kernel* kernel, dim3 grid, dim3 block,
                                                      void** arguments, size_t shared = 0,
                                                      cudaStream_t stream = nullptr) {
  return GPUSHIM_DETAIL_SCOPE::cudaLaunchCooperativeKernel((const void*)kernel, grid, block,
                                                           arguments, shared, stream);
}

#if CUDART_VERSION >= 12090
template <typename... Arguments>
static inline cudaError_t cudaLaunchKernelEx(const cudaLaunchConfig_t* config, cudaKernel_t kernel,
                                             Arguments&&... arguments) {
  void* addresses[] = {(void*)&arguments..., nullptr};
  return GPUSHIM_DETAIL_SCOPE::cudaLaunchKernelExC(config, kernel, addresses);
}
#endif

template <typename... Parameters, typename... Arguments>
static inline cudaError_t cudaLaunchKernelEx(const cudaLaunchConfig_t* config,
                                             void (*kernel)(Parameters...),
                                             Arguments&&... arguments) {
  /* The runtime reads each argument through a pointer, so it must first have the kernel's type. */
  const auto launch = [&](Parameters... values) -> cudaError_t {
    void* addresses[] = {(void*)&values..., nullptr};
    return GPUSHIM_DETAIL_SCOPE::cudaLaunchKernelExC(config, (const void*)kernel, addresses);
  };
  return launch(static_cast<Arguments&&>(arguments)...);
}

template <typename Kernel>
static inline cudaError_t cudaOccupancyMaxActiveBlocksPerMultiprocessorWithFlags(
    int* blocks, Kernel kernel, int threads, size_t shared, unsigned flags) {
  return GPUSHIM_DETAIL_SCOPE::cudaOccupancyMaxActiveBlocksPerMultiprocessorWithFlags(
      blocks, (const void*)kernel, threads, shared, flags);
}

template <typename Kernel>
static inline cudaError_t cudaOccupancyMaxActiveBlocksPerMultiprocessor(int* blocks, Kernel kernel,
                                                                        int threads,
                                                                        size_t shared) {
  return GPUSHIM_DETAIL_SCOPE::cudaOccupancyMaxActiveBlocksPerMultiprocessorWithFlags(
      blocks, kernel, threads, shared, cudaOccupancyDefault);
}

template <typename Kernel>
static inline cudaError_t cudaOccupancyAvailableDynamicSMemPerBlock(size_t* shared, Kernel* kernel,
                                                                    int blocks, int threads) {
  return GPUSHIM_DETAIL_SCOPE::cudaOccupancyAvailableDynamicSMemPerBlock(
      shared, (const void*)kernel, blocks, threads);
}

template <typename Kernel>
static inline cudaError_t cudaOccupancyMaxPotentialClusterSize(int* size, Kernel* kernel,
                                                               const cudaLaunchConfig_t* config) {
  return GPUSHIM_DETAIL_SCOPE::cudaOccupancyMaxPotentialClusterSize(size, (const void*)kernel,
                                                                    config);
}

template <typename Kernel>
static inline cudaError_t cudaOccupancyMaxActiveClusters(int* clusters, Kernel* kernel,
                                                         const cudaLaunchConfig_t* config) {
  return GPUSHIM_DETAIL_SCOPE::cudaOccupancyMaxActiveClusters(clusters, (const void*)kernel,
                                                              config);
}

template <typename SharedFor, typename Kernel>
static inline cudaError_t cudaOccupancyMaxPotentialBlockSizeVariableSMemWithFlags(
    int* blocks, int* threads, Kernel kernel, SharedFor shared_for, int most_threads = 0,
    unsigned flags = 0) {
  const void* const entry = (const void*)kernel;
  if (!blocks || !threads || !entry) return cudaErrorInvalidValue;
  int device = 0;
  gpushim_detail::BlockSizeSearch search{};
  cudaFuncAttributes attributes{};
  cudaError_t status = GPUSHIM_DETAIL_SCOPE::cudaGetDevice(&device);
  if (status == cudaSuccess)
    status =
        GPUSHIM_DETAIL_SCOPE::cudaDeviceGetAttribute(&search.warp, cudaDevAttrWarpSize, device);
  if (status == cudaSuccess)
    status = GPUSHIM_DETAIL_SCOPE::cudaDeviceGetAttribute(&search.processors,
                                                          cudaDevAttrMultiProcessorCount, device);
  if (status == cudaSuccess)
    status = GPUSHIM_DETAIL_SCOPE::cudaFuncGetAttributes(&attributes, entry);
  if (status != cudaSuccess) return status;
  return search.run(
      blocks, threads, attributes.maxThreadsPerBlock, most_threads, cudaSuccess,
      [&](int* resident, int size) {
        return GPUSHIM_DETAIL_SCOPE::cudaOccupancyMaxActiveBlocksPerMultiprocessorWithFlags(
            resident, entry, size, shared_for(size), flags);
      });
}

template <typename SharedFor, typename Kernel>
static inline cudaError_t cudaOccupancyMaxPotentialBlockSizeVariableSMem(int* blocks, int* threads,
                                                                         Kernel kernel,
                                                                         SharedFor shared_for,
                                                                         int most_threads = 0) {
  return GPUSHIM_DETAIL_SCOPE::cudaOccupancyMaxPotentialBlockSizeVariableSMemWithFlags(
      blocks, threads, kernel, shared_for, most_threads);
}

template <typename Kernel>
static inline cudaError_t cudaOccupancyMaxPotentialBlockSizeWithFlags(int* blocks, int* threads,
                                                                      Kernel kernel,
                                                                      size_t shared = 0,
                                                                      int most_threads = 0,
                                                                      unsigned flags = 0) {
  return GPUSHIM_DETAIL_SCOPE::cudaOccupancyMaxPotentialBlockSizeVariableSMemWithFlags(
      blocks, threads, kernel, [shared](int) { return shared; }, most_threads, flags);
}

template <typename Kernel>
static inline cudaError_t cudaOccupancyMaxPotentialBlockSize(int* blocks, int* threads,
                                                             Kernel kernel, size_t shared = 0,
                                                             int most_threads = 0) {
  return GPUSHIM_DETAIL_SCOPE::cudaOccupancyMaxPotentialBlockSizeWithFlags(blocks, threads, kernel,
                                                                           shared, most_threads);
}
}
#endif
