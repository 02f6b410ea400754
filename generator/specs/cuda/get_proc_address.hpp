// Not a symbol. A caller who names neither default stream gets the per-thread one.
#if CUDA_VERSION >= 12000
inline CUresult cuGetProcAddress_v2_ptsz(const char* symbol, void** pfn, int cudaVersion,
                                         cuuint64_t flags,
                                         CUdriverProcAddressQueryResult* symbolStatus) {
  if ((flags & CU_GET_PROC_ADDRESS_LEGACY_STREAM) == 0) {
    flags |= CU_GET_PROC_ADDRESS_PER_THREAD_DEFAULT_STREAM;
  }
  return GPUSHIM_DETAIL_SCOPE::cuGetProcAddress_v2(symbol, pfn, cudaVersion, flags, symbolStatus);
}
#else
inline CUresult cuGetProcAddress_ptsz(const char* symbol, void** pfn, int cudaVersion,
                                      cuuint64_t flags) {
  if ((flags & CU_GET_PROC_ADDRESS_LEGACY_STREAM) == 0) {
    flags |= CU_GET_PROC_ADDRESS_PER_THREAD_DEFAULT_STREAM;
  }
  return GPUSHIM_DETAIL_SCOPE::cuGetProcAddress(symbol, pfn, cudaVersion, flags);
}
#endif
