// build cuda|hip real|absent: the milliseconds that this process takes to build its first program.
// With "absent", overrides stand in for the GPU, and the compiler is still the real one.
#include <gpushim/compute.hpp>
#include <gpushim/cuda.hpp>
#include <gpushim/hip.hpp>
#include <gpushim/override.hpp>

#include <cstdio>
#include <iostream>
#include <list>

#include "clock.h"

namespace {

namespace gc = gpushim::compute;

constexpr const char* source = R"(
GC_KERNEL(product, GC_GLOBAL float* c, GC_GLOBAL const float* a, GC_GLOBAL const float* b, unsigned n) {
  GC_SHARED float tile_a[16][16], tile_b[16][16];
  const size_t column = GC_GLOBAL_ID(0), row = GC_GLOBAL_ID(1);
  const unsigned x = GC_LOCAL_ID(0), y = GC_LOCAL_ID(1);
  float sum = 0;
  for (unsigned start = 0; start < n; start += 16) {
    tile_a[y][x] = row < n && start + x < n ? a[row * n + start + x] : 0;
    tile_b[y][x] = column < n && start + y < n ? b[(start + y) * n + column] : 0;
    GC_BARRIER();
    for (unsigned k = 0; k < 16; ++k) sum += tile_a[y][k] * tile_b[k][x];
    GC_BARRIER();
  }
  if (GC_INSIDE()) c[row * n + column] = sum;
})";

gc::Device pretend(gc::Backend backend, std::list<gpushim::Override>& overrides) {
  const auto cuda_succeeds = [](auto...) { return CUDA_SUCCESS; };
  const auto hip_succeeds = [](auto...) { return hipSuccess; };
  overrides.emplace_back(GPUSHIM_FUNCTION(cuda, cuDevicePrimaryCtxRetain), cuda_succeeds);
  overrides.emplace_back(GPUSHIM_FUNCTION(cuda, cuCtxGetCurrent), cuda_succeeds);
  overrides.emplace_back(GPUSHIM_FUNCTION(cuda, cuDriverGetVersion), cuda_succeeds);
  overrides.emplace_back(GPUSHIM_FUNCTION(cuda, cuModuleLoadData), [&](CUmodule* out, const void*) {
    *out = gc::Handle(&overrides);
    return CUDA_SUCCESS;
  });
  overrides.emplace_back(GPUSHIM_FUNCTION(hip, hipGetDevice), hip_succeeds);
  overrides.emplace_back(GPUSHIM_FUNCTION(hip, hipDriverGetVersion), hip_succeeds);
  overrides.emplace_back(GPUSHIM_FUNCTION(hip, hipGetDeviceProperties),
                         [](hipDeviceProp_t* out, int) {
                           std::snprintf(out->gcnArchName, sizeof out->gcnArchName, "gfx90a");
                           return hipSuccess;
                         });
  overrides.emplace_back(GPUSHIM_FUNCTION(hip, hipModuleLoadData),
                         [&](hipModule_t* out, const void*) {
                           *out = gc::Handle(&overrides);
                           return hipSuccess;
                         });
  gc::Device device;
  device.backend = backend;
  device.version = {9, 0};
  device.limits = {1, {1, 1, 1}, {1, 1, 1}, 1, 1, 1, 1, 1};
  return device;
}

}  // namespace

int main(int argc, char** argv) try {
  if (argc != 3) return 2;
  std::list<gpushim::Override> overrides;
  const gc::Backend backend = std::string(argv[1]) == "cuda" ? gc::Backend::cuda : gc::Backend::hip;
  const gc::Context context(std::string(argv[2]) == "real" ? gc::find_device(argv[1])
                                                           : pretend(backend, overrides));
  const double start = nanoseconds();
  const gc::Program program(context, source);
  std::cout << (nanoseconds() - start) / 1e6 << '\n';
  return 0;
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
