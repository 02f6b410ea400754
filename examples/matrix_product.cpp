// Multiplies matrices with cuBLAS or hipBLAS, whichever the machine has, and else on the CPU.
#include "matrix_product.hpp"

#include <exception>
#include <iostream>

namespace {

// Returns the name of what did the work.
const char* multiply(int size, const Matrix& a, const Matrix& b, Matrix& c) {
  if (multiply_with_cublas(size, a, b, c)) return "cuBLAS";
  if (multiply_with_hipblas(size, a, b, c)) return "hipBLAS";
  for (int index = 0; index < size * size; ++index) {
    c[index] = 0;
    for (int step = 0; step < size; ++step)
      c[index] += a[(step * size) + (index % size)] * b[(index / size * size) + step];
  }
  return "CPU";
}

}  // namespace

int main() try {
  Matrix product(4);
  std::cout << multiply(2, {1, 2, 3, 4}, {5, 6, 7, 8}, product) << ':';
  for (const float number : product) std::cout << ' ' << number;
  std::cout << '\n';
  return 0;
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
