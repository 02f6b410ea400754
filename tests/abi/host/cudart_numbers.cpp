// The complex and the 16-bit types. The output must be the same under NVIDIA's headers and ours.
#include <cuComplex.h>
#include <cuda_bf16.h>
#include <cuda_fp16.h>

#include <typeinfo>

#include "numbers.hpp"

int main() {
  SHOW_COMPLEX(cu, cuFloatComplex, f);
  SHOW_COMPLEX(cu, cuDoubleComplex, );
  SHOW_HALF(__half, half);
  SHOW_HALF(__nv_bfloat16, bfloat16);
  Digest digest("doubles");
  for (const float number : floats_near_ties()) {
    digest.add_bits(__double2half(just_above(number)));
    digest.add_bits(__double2bfloat16(just_above(number)));
  }
  digest.add_complex(cuComplexDoubleToFloat(cuComplexFloatToDouble(make_cuComplex(0.1F, 2))));
  digest.add_complex(__half22float2(__float22half2_rn(make_float2(0.1F, 2))));
  digest.add_bits(half(2049));
  std::printf("%s %zu %s %zu\n", typeid(half2).name(), alignof(half2), typeid(nv_bfloat162).name(),
              alignof(nv_bfloat16));
}
