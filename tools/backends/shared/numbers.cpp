#include "numbers.hpp"

#include <cmath>
#include <stdexcept>

namespace gpushim::tool {
namespace {

Numbers product_of(const Numbers& a, const Numbers& b, std::size_t depth) {
  const std::size_t rows = a.size() / depth;
  Numbers c(rows * (b.size() / depth));
  for (std::size_t index = 0; index < c.size(); ++index) {
    for (std::size_t step = 0; step < depth; ++step)
      c[index] += a[(step * rows) + (index % rows)] * b[(index / rows * depth) + step];
  }
  return c;
}

}  // namespace

Numbers some_numbers(int count, unsigned seed) {
  Numbers numbers;
  for (int index = 0; index < count; ++index) {
    seed = (seed * 1664525U) + 1013904223U;
    numbers.push_back(static_cast<float>((seed >> 16U) % 7U) - 3);
  }
  return numbers;
}

void expect(const std::string& what, const Numbers& found, const Numbers& expected,
            float tolerance) {
  for (std::size_t index = 0; index < expected.size(); ++index) {
    // Written this way round, the test also refuses a NaN.
    if (std::abs(found.at(index) - expected[index]) <= tolerance) continue;
    throw std::runtime_error("element " + std::to_string(index) + " of " + what + " is " +
                             std::to_string(found[index]) + ", not " +
                             std::to_string(expected[index]));
  }
}

MatrixProduct::MatrixProduct()
    : a(some_numbers(m * k, 1)), b(some_numbers(k * n, 2)), c(product_of(a, b, k)) {}

LinearSystem::LinearSystem()
    : a(std::size_t{size} * size), x(some_numbers(size, 1)), row_starts{0} {
  for (int row = 0; row < size; ++row) {
    for (int column = 0; column < size; ++column) {
      if (column != row && column != row - 1 && column != row + 3) continue;
      // The large diagonal keeps the errors of rounding small.
      values.push_back(static_cast<float>(column == row ? 10 : 1 + (column % 3)));
      columns.push_back(column);
      a[(column * size) + row] = values.back();
    }
    row_starts.push_back(static_cast<int>(values.size()));
  }
  b = product_of(a, x, size);
}

Numbers fourier_transform(const Numbers& signal) {
  const std::size_t count = signal.size() / 2;
  const double step = -2 * std::acos(-1.0) / static_cast<double>(count);
  Numbers spectrum;
  for (std::size_t frequency = 0; frequency < count; ++frequency) {
    double real = 0;
    double imaginary = 0;
    for (std::size_t time = 0; time < count; ++time) {
      const double angle = step * static_cast<double>(frequency * time);
      real += (signal[2 * time] * std::cos(angle)) - (signal[(2 * time) + 1] * std::sin(angle));
      imaginary +=
          (signal[2 * time] * std::sin(angle)) + (signal[(2 * time) + 1] * std::cos(angle));
    }
    spectrum.insert(spectrum.end(), {static_cast<float>(real), static_cast<float>(imaginary)});
  }
  return spectrum;
}

}  // namespace gpushim::tool
