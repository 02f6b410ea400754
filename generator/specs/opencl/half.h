static inline cl_half cl_half_from_double(cl_double d, cl_half_rounding_mode rounding_mode) {
  return gpushim_detail_narrow(d, GPUSHIM_DETAIL_HALF, (int)rounding_mode);
}

static inline cl_half cl_half_from_float(cl_float f, cl_half_rounding_mode rounding_mode) {
  return cl_half_from_double(f, rounding_mode);
}

static inline cl_float cl_half_to_float(cl_half h) { return gpushim_detail_widen_half(h); }

/* The result for a number that is too large for a half, and for one that is too small. */
static inline cl_half cl_half_handle_overflow(cl_half_rounding_mode rounding_mode, uint16_t sign) {
  return cl_half_from_double(sign ? -1e30 : 1e30, rounding_mode);
}

static inline cl_half cl_half_handle_underflow(cl_half_rounding_mode rounding_mode, uint16_t sign) {
  return cl_half_from_double(sign ? -1e-30 : 1e-30, rounding_mode);
}
