#include GPUSHIM_TOOL_HEADER

#include "shared/gpu.hpp"
#include "shared/numbers.hpp"

namespace gpushim::tool {
namespace {

namespace curand = gpushim::GPUSHIM_TOOL_BINDING;

constexpr std::size_t count = 10000;

void generate(curandGenerator_t generator, float* numbers) {
  curand::check(curand::curandSetPseudoRandomGeneratorSeed(generator, 1));
  curand::check(curand::curandGenerateUniform(generator, numbers, count));
}

// The tolerance is ten standard deviations.
void expect_uniform(const Numbers& numbers) {
  Numbers shares(4);
  for (const float number : numbers) {
    if (number > 0 && number < 1) shares[static_cast<std::size_t>(number * 4)] += 1.0F / count;
  }
  expect("the histogram", shares, Numbers(4, 0.25F), 0.044F);
}

// With the same seed, the host's generator and the device's give the same numbers.
Checked check() {
  curandGenerator_t generator = nullptr;
  Numbers on_host(count);
  curand::check(curand::curandCreateGeneratorHost(&generator, CURAND_RNG_PSEUDO_PHILOX4_32_10));
  generate(generator, on_host.data());
  expect_uniform(on_host);
  const Gpu gpu("cuda");
  if (!gpu.exists()) return no_device("its generator for the host gave uniform numbers");

  auto* on_device = gpu.allocate<float>(count);
  curand::check(curand::curandCreateGenerator(&generator, CURAND_RNG_PSEUDO_PHILOX4_32_10));
  generate(generator, on_device);
  expect("the random numbers", gpu.download(on_device, count), on_host, 1e-6F);
  return gpu.passed();
}

}  // namespace

Operations GPUSHIM_TOOL_OPERATIONS() { return {check}; }

}  // namespace gpushim::tool
