// Prints what depends on how the compiler reads a literal, an enumerator or a vendor's macro.
#define NVRTC_GET_TYPE_NAME 1  // NOLINT(modernize-macro-to-enum)
#include <gpushim/cuda.hpp>
#include <gpushim/cudart.hpp>
#include <gpushim/nvml.hpp>
#include <gpushim/nvrtc.hpp>

#include <cstdio>

extern "C" int has_infinity_and_nan();

namespace {

__NV_SILENCE_DEPRECATION_BEGIN
struct __align__(32) Block {
  float numbers[8];  // NOLINT(modernize-avoid-c-arrays)
};
__NV_SILENCE_DEPRECATION_END

__host__ __device__ __forceinline__ int alignment_of(const Block* __restrict__ /*block*/) {
  return alignof(Block);
}

}  // namespace

int main() {
  std::puts(gpushim::cuda::name(CU_COREDUMP_LOG_ONLY));
  std::puts(gpushim::nvml::name(NVML_CLOCK_LIMIT_ID_TDP));
  std::printf("alignment: %d\n", alignment_of(nullptr));
  std::printf("infinity and NaN: %d\n", has_infinity_and_nan());
  std::string type;
  nvrtcGetTypeName<const unsigned long long*>(&type);
  std::puts(type.c_str());
}
