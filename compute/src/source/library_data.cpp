// Half precision, complex numbers and the layout of a view.
#include "../failure.hpp"
#include "library.hpp"

namespace gpushim::compute::detail {
namespace {

// Few OpenCL devices compute in half precision, but all can convert it.
constexpr const char* half_conversions = R"(
typedef struct { unsigned short gc_bits; } gc_half;
gc_overload float gc_from_half(gc_half gc_h) {
#if defined(GC_OPENCL)
  return vload_half(0, (const __private half*)&gc_h.gc_bits);
#elif defined(__CUDACC_RTC__)
  float gc_v;
  asm("cvt.f32.f16 %0, %1;" : "=f"(gc_v) : "h"(gc_h.gc_bits));
  return gc_v;
#else
  return gc_bit_cast<_Float16>(gc_h);
#endif
}
gc_overload gc_half gc_to_half(float gc_v) {
  gc_half gc_h;
#if defined(GC_OPENCL)
  vstore_half_rte(gc_v, 0, (__private half*)&gc_h.gc_bits);
#elif defined(__CUDACC_RTC__)
  asm("cvt.rn.f16.f32 %0, %1;" : "=h"(gc_h.gc_bits) : "f"(gc_v));
#else
  gc_h = gc_bit_cast<gc_half>((_Float16)gc_v);
#endif
  return gc_h;
})";

// Division scales by the larger part of the divisor, so that no square overflows. A whole power is
// made by squaring, so that i to the power 2 is exactly -1. Without the overloads for a real
// operand, OpenCL would copy it to both parts.
constexpr const char* complex_functions = R"(
#define gc_real_left(gc_name, gc_C, gc_R) \
  gc_overload gc_C gc_name(gc_R gc_r, gc_C gc_z) { return gc_name(gc_complex(gc_r, (gc_R)0), gc_z); }
#define gc_real_right(gc_name, gc_C, gc_R) \
  gc_overload gc_C gc_name(gc_C gc_z, gc_R gc_r) { return gc_name(gc_z, gc_complex(gc_r, (gc_R)0)); }
#define gc_complex_functions(gc_C, gc_R) \
  gc_overload gc_C gc_complex(gc_R gc_real, gc_R gc_imaginary) { \
    gc_C gc_z; \
    gc_z.x = gc_real; \
    gc_z.y = gc_imaginary; \
    return gc_z; \
  } \
  gc_overload gc_C gc_multiply(gc_C gc_a, gc_C gc_b) { \
    return gc_complex(gc_a.x * gc_b.x - gc_a.y * gc_b.y, gc_a.x * gc_b.y + gc_a.y * gc_b.x); \
  } \
  gc_overload gc_C gc_divide(gc_C gc_a, gc_C gc_b) { \
    if (fabs(gc_b.x) < fabs(gc_b.y)) { \
      gc_a = gc_complex(gc_a.y, -gc_a.x); \
      gc_b = gc_complex(gc_b.y, -gc_b.x); \
    } \
    const gc_R gc_ratio = gc_b.y / gc_b.x, gc_scale = gc_b.x + gc_b.y * gc_ratio; \
    return gc_complex((gc_a.x + gc_a.y * gc_ratio) / gc_scale, \
                      (gc_a.y - gc_a.x * gc_ratio) / gc_scale); \
  } \
  gc_overload gc_C gc_polar(gc_R gc_radius, gc_R gc_angle) { \
    if (gc_angle == 0) return gc_complex(gc_radius, gc_angle); \
    return gc_complex(gc_radius * cos(gc_angle), gc_radius * sin(gc_angle)); \
  } \
  gc_overload gc_C gc_exp(gc_C gc_z) { return gc_polar((gc_R)exp(gc_z.x), (gc_R)gc_z.y); } \
  gc_overload gc_C gc_exp(gc_R gc_r) { return gc_exp(gc_complex(gc_r, (gc_R)0)); } \
  gc_real_left(gc_multiply, gc_C, gc_R) gc_real_right(gc_multiply, gc_C, gc_R) \
  gc_real_left(gc_divide, gc_C, gc_R) gc_real_right(gc_divide, gc_C, gc_R) \
  gc_overload gc_C gc_power(gc_C gc_z, gc_R gc_n) { \
    const gc_C gc_one = gc_complex((gc_R)1, (gc_R)0); \
    if (gc_n != floor(gc_n) || fabs(gc_n) > 64) { \
      return gc_polar((gc_R)pow(hypot(gc_z.x, gc_z.y), gc_n), gc_n * atan2(gc_z.y, gc_z.x)); \
    } \
    gc_C gc_product = gc_one; \
    for (unsigned gc_bits = (unsigned)fabs(gc_n); gc_bits != 0; gc_bits /= 2) { \
      if (gc_bits % 2 != 0) gc_product = gc_multiply(gc_product, gc_z); \
      gc_z = gc_multiply(gc_z, gc_z); \
    } \
    return gc_n < 0 ? gc_divide(gc_one, gc_product) : gc_product; \
  } \
  gc_overload gc_C gc_power(gc_C gc_z, gc_C gc_w) { \
    if (gc_w.y == 0 || (gc_z.x == 0 && gc_z.y == 0 && gc_w.x > 0)) { \
      return gc_power(gc_z, (gc_R)gc_w.x); \
    } \
    const gc_C gc_log = gc_complex((gc_R)log(hypot(gc_z.x, gc_z.y)), (gc_R)atan2(gc_z.y, gc_z.x)); \
    return gc_exp(gc_multiply(gc_w, gc_log)); \
  } \
  gc_real_left(gc_power, gc_C, gc_R)
gc_complex_functions(float2, float)
gc_if_double(gc_complex_functions(double2, double))
gc_if_double(gc_overload float2 gc_polar(float gc_r, double gc_a) { return gc_polar(gc_r, (float)gc_a); })
gc_if_double(gc_overload float2 gc_polar(double gc_r, float gc_a) { return gc_polar((float)gc_r, gc_a); }))";

// The host's ArrayLayout has the same members.
constexpr const char* layout_type =
    "typedef struct { GC_INT64 offset; GC_INT64 strides[8]; } gc_layout;";

constexpr const char* layout_index = R"(
#define gc_step(gc_d) (GC_INT64)gc_global_id(gc_g, gc_d) * gc_l.strides[gc_d]
gc_inline GC_INT64 gc_index(const gc_grid_t* gc_g, const gc_layout gc_l) {
  return gc_l.offset + gc_step(0) + gc_step(1) + gc_step(2) + gc_step(3) + gc_step(4) + gc_step(5) +
         gc_step(6) + gc_step(7);
}
#define GC_INDEX(gc_l) gc_index(&gc_grid, gc_l))";

}  // namespace

void add_data_types(Definitions& definitions) {
  const auto add = [&](const char* name, const char* rest) {
    definitions.push_back({name, join({"#define ", name, rest})});
  };
  definitions.push_back({"gc_half gc_to_half gc_from_half", half_conversions});
  add("GC_HALF", " gc_half");
  add("GC_TO_HALF", " gc_to_half");
  add("GC_FROM_HALF", " gc_from_half");

  definitions.push_back({"gc_multiply gc_divide gc_power gc_exp gc_polar", complex_functions});
  add("GC_COMPLEX_MUL", " gc_multiply");
  add("GC_COMPLEX_DIV", " gc_divide");
  add("GC_COMPLEX_POW", " gc_power");
  add("GC_COMPLEX_EXP", " gc_exp");
  add("GC_COMPLEX_POLAR", " gc_polar");

  definitions.push_back({"gc_layout", layout_type});
  add("GC_LAYOUT", " gc_layout");
  definitions.push_back({"GC_INDEX", layout_index});
}

}  // namespace gpushim::compute::detail
