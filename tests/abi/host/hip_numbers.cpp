// The complex and the 16-bit types. The output must be the same under AMD's headers and ours.
#include <hip/hip_bfloat16.h>
#include <hip/hip_complex.h>
#include <hip/hip_fp16.h>

#include "numbers.hpp"

int main() {
  SHOW_COMPLEX(hip, hipFloatComplex, f);
  SHOW_COMPLEX(hip, hipDoubleComplex, );
  SHOW_HALF(__half, half);
  const hipComplex number = hipComplexDoubleToFloat(hipComplexFloatToDouble(make_hipComplex(3, 4)));
  std::printf("%g %zu %zu\n", hipCsqabsf(number), sizeof(hip_bfloat16::data), sizeof(half2));
}
