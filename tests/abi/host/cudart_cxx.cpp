// Uses the C++ parts of the runtime's header, and prints what reaches the C functions, which it
// defines itself. The output must be the same under NVIDIA's header and under ours.
#include <cuda_runtime.h>

#include <cstdio>
#include <initializer_list>

namespace {

void kernel(double /*scale*/, int /*count*/) {}

cudaError_t show(const char* name, std::initializer_list<double> values) {
  std::printf("%s", name);
  for (const double value : values) std::printf(" %g", value);
  std::printf("\n");
  return cudaSuccess;
}

template <typename... Values>
cudaError_t show(const char* name, Values... values) {
  return show(name, {static_cast<double>(values)...});
}

bool is_kernel(const void* entry) { return entry == reinterpret_cast<void*>(kernel); }

template <typename... Types>
void show_channels() {
  (void)std::initializer_list<cudaChannelFormatDesc>{cudaCreateChannelDesc<Types>()...};
}

template <int Kind>
void show_kinds_below() {
  show_kinds_below<Kind - 1>();
  cudaCreateChannelDesc<static_cast<cudaChannelFormatKind>(Kind - 1)>();
}

template <>
void show_kinds_below<0>() {}

}  // namespace

// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name,readability-non-const-parameter)
extern "C" {
cudaError_t cudaMalloc(void**, size_t size) { return show(__func__, size); }
cudaError_t cudaMallocPitch(void**, size_t*, size_t x, size_t y) { return show(__func__, x, y); }
cudaError_t cudaMallocHost(void**, size_t size) { return show(__func__, size); }
cudaError_t cudaHostAlloc(void**, size_t size, unsigned flags) {
  return show(__func__, size, flags);
}
cudaError_t cudaHostGetDevicePointer(void**, void*, unsigned flags) {
  return show(__func__, flags);
}
cudaError_t cudaMallocManaged(void**, size_t, unsigned flags) { return show(__func__, flags); }
cudaError_t cudaMallocAsync(void**, size_t size, cudaStream_t) { return show(__func__, size); }
cudaError_t cudaMallocFromPoolAsync(void**, size_t size, cudaMemPool_t, cudaStream_t) {
  return show(__func__, size);
}
cudaError_t cudaStreamAttachMemAsync(cudaStream_t, void*, size_t size, unsigned flags) {
  return show(__func__, size, flags);
}
cudaError_t cudaMemsetAsync(void*, int, size_t, cudaStream_t stream) {
  return show(__func__, stream == nullptr);
}
cudaError_t cudaEventCreateWithFlags(cudaEvent_t*, unsigned flags) { return show(__func__, flags); }
cudaError_t cudaGraphInstantiate(cudaGraphExec_t*, cudaGraph_t, unsigned long long flags) {
  return show(__func__, flags);
}
cudaError_t cudaLaunchKernel(const void* entry, dim3 grid, dim3 block, void**, size_t shared,
                             cudaStream_t) {
  return show(__func__, is_kernel(entry), grid.x, grid.y, grid.z, block.x, block.z, shared);
}
cudaError_t cudaLaunchCooperativeKernel(const void* entry, dim3, dim3, void**, size_t shared,
                                        cudaStream_t) {
  return show(__func__, is_kernel(entry), shared);
}
cudaError_t cudaLaunchKernelExC(const cudaLaunchConfig_t*, const void* entry, void** values) {
  return show(__func__, is_kernel(entry), *static_cast<double*>(values[0]),
              *static_cast<int*>(values[1]));
}
#if CUDART_VERSION >= 13000
cudaError_t cudaMemcpyBatchAsync(void* const*, const void* const*, const size_t*, size_t count,
                                 cudaMemcpyAttributes* attributes, size_t* starts, size_t runs,
                                 cudaStream_t) {
  return show(__func__, count, attributes->flags, *starts, runs);
}
cudaError_t cudaMemcpyWithAttributesAsync(void*, const void*, size_t size, cudaMemcpyAttributes*,
                                          cudaStream_t) {
  return show(__func__, size);
}
cudaError_t cudaMemPrefetchBatchAsync(void**, size_t*, size_t count, cudaMemLocation* places,
                                      size_t* starts, size_t runs, unsigned long long flags,
                                      cudaStream_t) {
  return show(__func__, count, places->id, *starts, runs, flags);
}
cudaError_t cudaMemDiscardAndPrefetchBatchAsync(void**, size_t*, size_t count,
                                                cudaMemLocation* places, size_t* starts,
                                                size_t runs, unsigned long long flags,
                                                cudaStream_t) {
  return show(__func__, count, places->id, *starts, runs, flags);
}
#else
cudaError_t cudaMemcpyBatchAsync(void**, void**, size_t*, size_t count,
                                 cudaMemcpyAttributes* attributes, size_t* starts, size_t runs,
                                 size_t*, cudaStream_t) {
  return show(__func__, count, attributes->flags, *starts, runs);
}
cudaError_t cudaMemAdvise_v2(const void*, size_t size, cudaMemoryAdvise advice,
                             cudaMemLocation place) {
  return show(__func__, size, advice, place.id);
}
cudaError_t cudaMemPrefetchAsync_v2(const void*, size_t size, cudaMemLocation place, unsigned flags,
                                    cudaStream_t) {
  return show(__func__, size, place.id, flags);
}
#endif
cudaChannelFormatDesc cudaCreateChannelDesc(int x, int y, int z, int w,
                                            cudaChannelFormatKind kind) {
  show(__func__, x, y, z, w, kind);
  return {x, y, z, w, kind};
}
cudaError_t cudaOccupancyAvailableDynamicSMemPerBlock(size_t*, const void* entry, int blocks,
                                                      int threads) {
  return show(__func__, is_kernel(entry), blocks, threads);
}
cudaError_t cudaOccupancyMaxPotentialClusterSize(int*, const void* entry,
                                                 const cudaLaunchConfig_t*) {
  return show(__func__, is_kernel(entry));
}
cudaError_t cudaOccupancyMaxActiveClusters(int*, const void* entry, const cudaLaunchConfig_t*) {
  return show(__func__, is_kernel(entry));
}
cudaError_t cudaGetDevice(int* device) { return *device = 0, cudaSuccess; }
cudaError_t cudaDeviceGetAttribute(int* value, cudaDeviceAttr attribute, int) {
  return *value = attribute == cudaDevAttrWarpSize ? 32 : 2048, cudaSuccess;
}
cudaError_t cudaFuncGetAttributes(cudaFuncAttributes* attributes, const void*) {
  return attributes->maxThreadsPerBlock = 896, cudaSuccess;
}
cudaError_t cudaOccupancyMaxActiveBlocksPerMultiprocessorWithFlags(int* blocks, const void*,
                                                                   int threads, size_t shared,
                                                                   unsigned flags) {
  const int room = 49152 / (static_cast<int>(shared + flags) + 1);
  *blocks = room < 2048 / threads ? room : 2048 / threads;
  return cudaSuccess;
}
}
// NOLINTEND(readability-inconsistent-declaration-parameter-name,readability-non-const-parameter)

namespace {

void use_memory() {
  float* floats = nullptr;
  void* bytes = nullptr;
  size_t size = 0;
  cudaMalloc(&floats, 1);
  cudaMallocPitch(&floats, &size, 2, 3);
  cudaMallocHost(&floats, 4);
  cudaMallocHost(&bytes, 5);
  cudaMallocHost(&bytes, 6, cudaHostAllocMapped);
  cudaHostAlloc(&floats, 7, cudaHostAllocPortable);
  cudaHostGetDevicePointer(&floats, bytes, 8);
  cudaMallocManaged(&floats, 9);
  cudaMallocManaged(&bytes, 10);
  cudaMallocAsync(&floats, 11, cudaStream_t());
  cudaMallocAsync(&floats, 12, cudaMemPool_t(), nullptr);
  cudaMallocAsync(&bytes, 13, cudaMemPool_t(), nullptr);
  cudaMallocFromPoolAsync(&floats, 14, nullptr, nullptr);
  cudaStreamAttachMemAsync(nullptr, floats);
  cudaMemsetAsync(floats, 0, 0);

  cudaMemcpyAttributes attributes{};
  cudaMemLocation place{};
  attributes.flags = 15;
  place.id = 16;
#if CUDART_VERSION >= 13000
  cudaMemcpyBatchAsync(&floats, &floats, &size, 17, attributes, nullptr);
  cudaMemcpyAsync(floats, floats, 18, &attributes, nullptr);
  cudaMemPrefetchBatchAsync(&floats, &size, 19, place, 20, nullptr);
  cudaMemDiscardAndPrefetchBatchAsync(&floats, &size, 21, place, 22, nullptr);
#else
  cudaMemcpyBatchAsync(&floats, &floats, &size, 17, attributes, &size, nullptr);
  cudaMemAdvise(floats, 18, cudaMemAdviseSetReadMostly, place);
  cudaMemPrefetchAsync(floats, 19, place, 20);
#endif
}

void use_kernels() {
  cudaEventCreate(nullptr, cudaEventDisableTiming);
  cudaGraphInstantiate(nullptr, nullptr, nullptr, nullptr, 0);
  cudaLaunchKernel(kernel, dim3(2, 3), make_uint3(4, 5, 6), nullptr);
  cudaLaunchCooperativeKernel(kernel, 1, 1, nullptr, 7);
  cudaLaunchKernelEx(nullptr, kernel, 8, 'a');
  cudaLaunchKernelEx(nullptr, cudaKernel_t(), 9.5, 10);
  cudaOccupancyAvailableDynamicSMemPerBlock(nullptr, kernel, 11, 12);
  cudaOccupancyMaxPotentialClusterSize(nullptr, kernel, nullptr);
  cudaOccupancyMaxActiveClusters(nullptr, kernel, nullptr);
  // Outside nvcc, NVIDIA's search for a block size takes the kernel only as an address.
  const void* const entry = reinterpret_cast<void*>(kernel);
  int blocks = 0;
  int threads = 0;
  for (const int limit : {0, 100, 700, 2000}) {
    for (const size_t each : {0U, 40U, 130U}) {
      cudaOccupancyMaxPotentialBlockSizeVariableSMem(
          &blocks, &threads, entry, [&](int count) { return each * static_cast<size_t>(count); },
          limit);
      show("variable", blocks, threads);
      cudaOccupancyMaxPotentialBlockSizeWithFlags(&blocks, &threads, entry, each * 100, limit,
                                                  9000);
      show("fixed", blocks, threads);
    }
  }
  cudaOccupancyMaxPotentialBlockSize(&blocks, &threads, entry);
  cudaOccupancyMaxActiveBlocksPerMultiprocessor(&blocks, kernel, 64, 4000);
  show("defaults", blocks, threads, cudaOccupancyMaxPotentialBlockSize(nullptr, &threads, entry));
}

}  // namespace

int main() {
  use_memory();
  use_kernels();
  show_channels<char, signed char, unsigned char, short, unsigned short, int, unsigned, float, long,
                double, bool, dim3, char1, char2, char3, char4, uchar4, short2, ushort4, int1,
                uint2, float1, float2, float3, float4, double2, ulong2>();
  show_kinds_below<CUDART_VERSION >= 13000 ? 48 : 32>();
  cudaCreateChannelDescHalf();
  cudaCreateChannelDescHalf1();
  cudaCreateChannelDescHalf2();
  cudaCreateChannelDescHalf4();
  cudaCreateChannelDescNV12();

  constexpr uint3 unit = dim3();
  const char4 small = make_char4(-1, 2, 3, 4);
  const cudaPos position = make_cudaPos(5, 6, 7);
  return show("made", unit.x, unit.z, small.x, small.w, make_double3(1, 2, 3).z,
              make_ulonglong2(8, 9).y, position.z, make_cudaExtent(1, 2, 3).height,
              make_cudaPitchedPtr(nullptr, 1, 2, 3).xsize);
}
