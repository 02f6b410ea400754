#include GPUSHIM_TOOL_HEADER

#include "shared/transform.hpp"

namespace gpushim::tool {
namespace {

namespace cufft = gpushim::GPUSHIM_TOOL_BINDING;

int property(libraryPropertyType which) {
  int value = 0;
  cufft::check(cufft::cufftGetProperty(which, &value));
  return value;
}

Checked check() {
  const Gpu gpu("cuda");
  if (!gpu.exists()) return only_version(property(MAJOR_VERSION), property(MINOR_VERSION));
  cufftHandle plan{};
  cufft::check(cufft::cufftPlan1d(&plan, transform_length, CUFFT_C2C, 1));
  check_transform<cufftComplex>(gpu, [&](cufftComplex* data, bool is_forward) {
    cufft::check(cufft::cufftExecC2C(plan, data, data, is_forward ? CUFFT_FORWARD : CUFFT_INVERSE));
  });
  return gpu.passed();
}

}  // namespace

Operations GPUSHIM_TOOL_OPERATIONS() { return {check}; }

}  // namespace gpushim::tool
