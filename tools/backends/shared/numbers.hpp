// The tasks that the libraries are given, and the answers that the CPU computes for them.
#pragma once

#include <string>
#include <vector>

namespace gpushim::tool {

using Numbers = std::vector<float>;

// Whole numbers from -3 to 3. The sums of their products are exact even in half precision.
Numbers some_numbers(int count, unsigned seed);

// Throws if an element is further from the expected one than the tolerance.
void expect(const std::string& what, const Numbers& found, const Numbers& expected,
            float tolerance = 0);

// c = a b, with each matrix stored by columns. No two sizes are equal, so a swap shows.
struct MatrixProduct {
  static constexpr int m = 24;  // The rows of a and c.
  static constexpr int n = 16;  // The columns of b and c.
  static constexpr int k = 32;

  MatrixProduct();

  Numbers a;
  Numbers b;
  Numbers c;
};

// a x = b, where a is sparse and not symmetric.
struct LinearSystem {
  static constexpr int size = 40;

  LinearSystem();

  Numbers a;  // By columns.
  Numbers x;
  Numbers b;

  // a again, in compressed rows.
  std::vector<int> row_starts;
  std::vector<int> columns;
  Numbers values;
};

// Each complex number is two floats.
Numbers fourier_transform(const Numbers& signal);

}  // namespace gpushim::tool
