// Tests a function's out-of-memory path with no GPU, by failing the third allocation.
#include <gpushim/cuda.hpp>
#include <gpushim/override.hpp>

#include <array>
#include <cstdio>
#include <set>

namespace {

// The code under test. If one allocation fails, it must free the earlier ones.
CUresult allocate_all(std::array<CUdeviceptr, 4>& buffers) {
  for (std::size_t index = 0; index < buffers.size(); ++index) {
    const CUresult status = cuMemAlloc(&buffers[index], 1024);
    if (status == CUDA_SUCCESS) continue;
    while (index-- > 0) cuMemFree(buffers[index]);
    return status;
  }
  return CUDA_SUCCESS;
}

}  // namespace

int main() {
  unsigned count = 0;
  std::set<CUdeviceptr> live;
  const gpushim::Override allocate(GPUSHIM_FUNCTION(cuda, cuMemAlloc),
                                   [&](CUdeviceptr* memory, size_t /*size*/) {
                                     if (++count == 3) return CUDA_ERROR_OUT_OF_MEMORY;
                                     live.insert(*memory = count);
                                     return CUDA_SUCCESS;
                                   });
  const gpushim::Override release(GPUSHIM_FUNCTION(cuda, cuMemFree), [&](CUdeviceptr memory) {
    return live.erase(memory) != 0 ? CUDA_SUCCESS : CUDA_ERROR_INVALID_VALUE;
  });

  std::array<CUdeviceptr, 4> buffers{};
  const CUresult status = allocate_all(buffers);
  std::printf("%s after %u allocations, and %zu are left\n", gpushim::cuda::name(status), count,
              live.size());
  return status == CUDA_ERROR_OUT_OF_MEMORY && live.empty() ? 0 : 1;
}
