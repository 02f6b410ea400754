GPUSHIM_DETAIL_COMPLEXES(cu)

/* Division and magnitude scale their operands first, so that no square overflows. */
/* clang-format off */
#define GPUSHIM_DETAIL_SCALED(T, Real, f)                                                     \
  static inline T cuCdiv##f(T a, T b) {                                                       \
    const Real scale = 1 / (fabs##f(b.x) + fabs##f(b.y));                                     \
    const T divisor = make_##T(b.x * scale, b.y * scale);                                     \
    const T product = cuCmul##f(make_##T(a.x * scale, a.y * scale), cuConj##f(divisor));      \
    const Real inverse = 1 / (divisor.x * divisor.x + divisor.y * divisor.y);                 \
    return make_##T(product.x * inverse, product.y * inverse);                                \
  }                                                                                           \
  static inline Real cuCabs##f(T a) {                                                         \
    const int is_flat = fabs##f(a.x) > fabs##f(a.y);                                          \
    const Real larger = fabs##f(is_flat ? a.x : a.y);                                         \
    const Real smaller = fabs##f(is_flat ? a.y : a.x);                                        \
    if (larger <= 0 || larger >= (Real)HUGE_VAL) return larger + smaller;                     \
    return larger * sqrt##f(1 + (smaller / larger) * (smaller / larger));                     \
  }                                                                                           \
  static inline T cuCfma##f(T a, T b, T c) {                                                  \
    return make_##T(a.x * b.x + c.x - a.y * b.y, a.x * b.y + c.y + a.y * b.x);                \
  }
/* clang-format on */

GPUSHIM_DETAIL_SCALED(cuFloatComplex, float, f)
GPUSHIM_DETAIL_SCALED(cuDoubleComplex, double, )
#undef GPUSHIM_DETAIL_SCALED
