#include GPUSHIM_TOOL_HEADER

#include "shared/transform.hpp"

namespace gpushim::tool {
namespace {

namespace hipfft = gpushim::GPUSHIM_TOOL_BINDING;

int property(hipfftLibraryPropertyType which) {
  int value = 0;
  hipfft::check(hipfft::hipfftGetProperty(which, &value));
  return value;
}

Checked check() {
  const Gpu gpu("hip");
  if (!gpu.exists())
    return only_version(property(HIPFFT_MAJOR_VERSION), property(HIPFFT_MINOR_VERSION));
  hipfftHandle plan{};
  hipfft::check(hipfft::hipfftPlan1d(&plan, transform_length, HIPFFT_C2C, 1));
  check_transform<hipfftComplex>(gpu, [&](hipfftComplex* data, bool is_forward) {
    hipfft::check(
        hipfft::hipfftExecC2C(plan, data, data, is_forward ? HIPFFT_FORWARD : HIPFFT_BACKWARD));
  });
  return gpu.passed();
}

}  // namespace

Operations GPUSHIM_TOOL_OPERATIONS() { return {check}; }

}  // namespace gpushim::tool
