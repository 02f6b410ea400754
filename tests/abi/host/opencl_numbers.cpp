// The conversions of cl_half.h. The output must be the same under Khronos's header and ours.
#define CL_TARGET_OPENCL_VERSION 300
#include <CL/cl_half.h>

#include "numbers.hpp"

int main() {
  for (const cl_half_rounding_mode mode : {CL_HALF_RTE, CL_HALF_RTZ, CL_HALF_RTP, CL_HALF_RTN}) {
    Digest digest("to half");
    for (const float number : floats_near_ties()) {
      digest.add_bits(cl_half_from_float(number, mode));
      digest.add_bits(cl_half_from_double(just_above(number), mode));
    }
    digest.add_bits(cl_half_handle_overflow(mode, 1));
    digest.add_bits(cl_half_handle_underflow(mode, 0));
  }
  Digest digest("to float");
  for (unsigned bits = 0; bits < 1U << 16U; ++bits)
    digest.add_bits(cl_half_to_float(static_cast<cl_half>(bits)));
}
