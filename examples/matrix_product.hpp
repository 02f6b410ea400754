#pragma once

#include <vector>

// A square matrix, stored by columns.
using Matrix = std::vector<float>;

// Each sets c to a b, or returns false if its library or its GPU is missing. They have a file each,
// because the headers of the CUDA runtime and of HIP define the same names.
bool multiply_with_cublas(int size, const Matrix& a, const Matrix& b, Matrix& c);
bool multiply_with_hipblas(int size, const Matrix& a, const Matrix& b, Matrix& c);
