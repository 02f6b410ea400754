/* Conversions between float or double and the 16-bit formats, for the vendors' half headers. */
#ifndef GPUSHIM_DETAIL_HALF_CONVERSIONS
#define GPUSHIM_DETAIL_HALF_CONVERSIONS

#include <stdint.h>

/* In the order of OpenCL's cl_half_rounding_mode. */
enum {
  GPUSHIM_DETAIL_TO_NEAREST_EVEN,
  GPUSHIM_DETAIL_TO_ZERO,
  GPUSHIM_DETAIL_UPWARD,
  GPUSHIM_DETAIL_DOWNWARD
};

/* A format is named by the bits of its fraction. The sign and the exponent have the rest. */
enum { GPUSHIM_DETAIL_HALF = 10, GPUSHIM_DETAIL_BFLOAT16 = 7 };

static inline uint64_t gpushim_detail_bits_of(double number) {
  const union {
    double number;
    uint64_t bits;
  } both = {number};
  return both.bits;
}

/* It looks at the bits, since -ffast-math takes every number for equal to itself. */
static inline int gpushim_detail_is_nan(double number) {
  return gpushim_detail_bits_of(number) << 1 > UINT64_C(0x7ff) << 53;
}

/* A NaN becomes a quiet one, and keeps its sign and the top of its payload. */
static inline uint16_t gpushim_detail_narrow(double number, int format, int rounding) {
  const uint64_t one = 1;
  const uint64_t bits = gpushim_detail_bits_of(number);
  const uint64_t sign = bits >> 63 << 15;
  const uint64_t infinity = (one << 15) - (one << format);
  const int stored_exponent = (int)(bits >> 52 & 0x7ff);
  const int exponent = stored_exponent - 1023 + (1 << (14 - format)) - 1;
  const int is_outward = rounding == (sign != 0 ? GPUSHIM_DETAIL_DOWNWARD : GPUSHIM_DETAIL_UPWARD);
  uint64_t digits = bits & ((one << 52) - 1);
  int dropped = 52 - format + (exponent < 1 ? 1 - exponent : 0);
  uint64_t rest = 0;
  uint64_t result = 0;
  if (stored_exponent == 0x7ff) {
    if (digits != 0) result = (digits | one << 51) >> dropped;
    return (uint16_t)(sign | infinity | result);
  }
  if (stored_exponent != 0) digits |= one << 52;
  if (dropped > 63) dropped = 63;
  rest = digits & ((one << dropped) - 1);
  /* The leading digit, and any carry from the rounding, go into the exponent. */
  result = ((uint64_t)(exponent < 1 ? 0 : exponent - 1) << format) + (digits >> dropped);
  if (rounding == GPUSHIM_DETAIL_TO_NEAREST_EVEN) {
    if (rest + (result & 1) > one << (dropped - 1)) ++result;
  } else if (is_outward && rest != 0) {
    ++result;
  }
  if (result >= infinity)
    result = rounding == GPUSHIM_DETAIL_TO_NEAREST_EVEN || is_outward ? infinity : infinity - 1;
  return (uint16_t)(sign | result);
}

static inline float gpushim_detail_float_from(uint32_t bits) {
  const union {
    uint32_t bits;
    float number;
  } both = {bits};
  return both.number;
}

/* A NaN becomes a quiet one, and keeps its sign and its payload. */
static inline float gpushim_detail_widen_half(uint16_t half_bits) {
  const uint32_t sign = (half_bits & 0x8000U) << 16;
  const uint32_t size = half_bits & 0x7fffU;
  if (size < 0x400) return (sign != 0 ? -1.0F : 1.0F) * (float)size / 16777216.0F;
  if (size < 0x7c00) return gpushim_detail_float_from(sign | ((size << 13) + ((127U - 15) << 23)));
  return gpushim_detail_float_from(sign | size << 13 | (size > 0x7c00 ? 0x7fc00000U : 0x7f800000U));
}

#endif
