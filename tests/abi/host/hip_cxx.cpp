// Uses the C++ parts of HIP's header, and prints what reaches the C functions, which it defines
// itself. The output must be the same under AMD's header and under ours.
#include <hip/hip_runtime_api.h>

#include <cstdio>
#include <initializer_list>
#include <typeinfo>

namespace {

float table[4];  // NOLINT(modernize-avoid-c-arrays): a device variable as users declare one.

void kernel(double /*scale*/, int /*count*/) {}

hipError_t show(const char* name, std::initializer_list<unsigned long long> values) {
  std::printf("%s", name);
  for (const unsigned long long value : values) std::printf(" %llu", value);
  std::printf("\n");
  return hipSuccess;
}

unsigned is_table(const void* symbol) { return symbol == table ? 1 : 0; }
unsigned is_kernel(const void* entry) { return entry == reinterpret_cast<void*>(kernel) ? 1 : 0; }
unsigned number(int value) { return static_cast<unsigned>(value); }

template <typename... Types>
void show_channels() {
  (void)std::initializer_list<hipChannelFormatDesc>{hipCreateChannelDesc<Types>()...};
}

void check(hipError_t status) { (void)show("status", {number(status)}); }

}  // namespace

// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name)
extern "C" {
hipError_t hipMalloc(void**, size_t size) { return show("malloc", {size}); }
hipError_t hipMallocPitch(void**, size_t*, size_t x, size_t y) { return show("pitch", {x, y}); }
hipError_t hipHostMalloc(void**, size_t size, unsigned flags) {
  return show("host", {size, flags});
}
hipError_t hipMallocManaged(void**, size_t, unsigned flags) { return show("managed", {flags}); }
hipError_t hipMallocAsync(void**, size_t size, hipStream_t) { return show("async", {size}); }
hipError_t hipMallocFromPoolAsync(void**, size_t size, hipMemPool_t, hipStream_t) {
  return show("pool", {size});
}
hipError_t hipGetSymbolSize(size_t*, const void* symbol) {
  return show("size", {is_table(symbol)});
}
hipError_t hipMemcpyToSymbol(const void* symbol, const void*, size_t size, size_t offset,
                             hipMemcpyKind kind) {
  return show("to", {is_table(symbol), size, offset, number(kind)});
}
hipError_t hipMemcpyFromSymbol(void*, const void* symbol, size_t size, size_t offset,
                               hipMemcpyKind kind) {
  return show("from", {is_table(symbol), size, offset, number(kind)});
}
hipError_t hipLaunchCooperativeKernel(const void* entry, dim3 grid, dim3 block, void**, unsigned,
                                      hipStream_t) {
  return show("launch", {is_kernel(entry), grid.x, grid.y, grid.z, block.x, block.y, block.z});
}
#if HIP_VERSION_MAJOR >= 7
hipError_t hipLaunchKernelExC(const hipLaunchConfig_t*, const void* entry, void** values) {
  return show("typed",
              {is_kernel(entry), number(static_cast<int>(*static_cast<double*>(values[0]))),
               number(*static_cast<int*>(values[1]))});
}
#endif
hipChannelFormatDesc hipCreateChannelDesc(int x, int y, int z, int w, hipChannelFormatKind kind) {
  (void)show("channels", {number(x), number(y), number(z), number(w), number(kind)});
  return {x, y, z, w, kind};
}
hipError_t hipGetDevice(int* device) {
  *device = 0;
  return hipSuccess;
}
hipError_t hipDeviceGetAttribute(int* value, hipDeviceAttribute_t attribute, int) {
  *value = attribute == hipDeviceAttributeWarpSize ? 64 : 2048;
  return hipSuccess;
}
hipError_t hipFuncGetAttributes(hipFuncAttributes* attributes, const void*) {
  attributes->maxThreadsPerBlock = 1024;
  return hipSuccess;
}
hipError_t hipOccupancyMaxActiveBlocksPerMultiprocessorWithFlags(int* blocks, const void*,
                                                                 int threads, size_t shared,
                                                                 unsigned) {
  const int by_memory = 65536 / (static_cast<int>(shared) + 1);
  *blocks = by_memory < 2048 / threads ? by_memory : 2048 / threads;
  return hipSuccess;
}
}
// NOLINTEND(readability-inconsistent-declaration-parameter-name)

int main() {
  float* floats = nullptr;
  void* bytes = nullptr;
  size_t size = 0;
  check(hipMalloc(&floats, 1));
  check(hipMalloc(&bytes, 2));
  check(hipMallocPitch(&floats, &size, 3, 4));
  check(hipHostMalloc(&floats, 5));
  check(hipMallocManaged(&floats, 6));
  check(hipMallocAsync(&floats, 7, hipStreamPerThread));
  check(hipMallocAsync(&floats, 8, hipMemPool_t(), hipStreamPerThread));
  check(hipMallocAsync(&bytes, 9, hipMemPool_t(), hipStreamPerThread));
  check(hipGetSymbolSize(&size, table));
  check(hipMemcpyToSymbol(table, floats, 10));
  check(hipMemcpyFromSymbol(floats, table, 11, 12));
  check(hipLaunchCooperativeKernel(kernel, dim3(2, 3), 64, nullptr, 0, nullptr));
#if HIP_VERSION_MAJOR >= 7
  check(hipLaunchKernelEx(nullptr, kernel, 13, 'a'));
#endif

  for (const int limit : {0, 100, 700}) {
    for (const int per_thread : {0, 40, 130}) {
      int blocks = 0;
      int threads = 0;
      const auto shared_for = [&](int count) {
        return static_cast<size_t>(count * per_thread) + 900;
      };
      check(hipOccupancyMaxPotentialBlockSizeVariableSMem(&blocks, &threads, kernel, shared_for,
                                                          limit));
      (void)show("occupancy", {number(blocks), number(threads)});
    }
  }

  show_channels<char, signed char, unsigned char, short, unsigned short, int, unsigned, float, long,
                double, bool, dim3, char1, char2, char3, char4, uchar4, short2, ushort4, int1,
                uint2, float1, float2, float3, float4, double2, ulong2>();
  (void)hipCreateChannelDescHalf();
  (void)hipCreateChannelDescHalf2();

  constexpr dim3 unit;
  const int4 made = make_int4(1, 2, 3, 4);
  const int2 listed{5, 6};
  const int3 spread(7);
  const hipPos position = make_hipPos(8, 9, 10);
  return show(typeid(float4).name(), {unit.x, unit.z, number(made.x), number(made.w),
                                      number(listed.y), number(spread.z), position.x, position.z});
}
