// The Fourier transform of cuFFT and hipFFT.
#pragma once

#include "gpu.hpp"
#include "numbers.hpp"

namespace gpushim::tool {

inline constexpr int transform_length = 64;

// transform(data, is_forward) works in place, on that many complex numbers in the device's memory.
template <typename Complex, typename Transform>
void check_transform(const Gpu& gpu, Transform transform) {
  constexpr float tolerance = 0.01F;
  Numbers signal = some_numbers(2 * transform_length, 1);
  float* data = gpu.upload(signal);
  transform(reinterpret_cast<Complex*>(data), true);
  expect("the spectrum", gpu.download(data, signal.size()), fourier_transform(signal), tolerance);

  // Neither direction divides by the length.
  transform(reinterpret_cast<Complex*>(data), false);
  for (float& number : signal) number *= transform_length;
  expect("the inverse transform", gpu.download(data, signal.size()), signal, tolerance);
}

}  // namespace gpushim::tool
