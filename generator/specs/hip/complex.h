/* In C++, the vector types are a supplement's classes, which no C function may return under MSVC.
 */
#ifdef __cplusplus
extern "C++" {
typedef float2 hipFloatComplex;
typedef double2 hipDoubleComplex;
#endif
typedef hipFloatComplex hipComplex;

GPUSHIM_DETAIL_COMPLEXES(hip)

/* As in AMD's file, nothing is scaled, so a large number's square overflows. */
/* clang-format off */
#define GPUSHIM_DETAIL_UNSCALED(T, Real, f)                                                   \
  static inline Real hipCsqabs##f(T a) { return a.x * a.x + a.y * a.y; }                      \
  static inline Real hipCabs##f(T a) { return sqrt##f(hipCsqabs##f(a)); }                     \
  static inline T hipCdiv##f(T a, T b) {                                                      \
    const T product = hipCmul##f(a, hipConj##f(b));                                           \
    return make_##T(product.x / hipCsqabs##f(b), product.y / hipCsqabs##f(b));                \
  }                                                                                           \
  static inline T hipCfma##f(T a, T b, T c) {                                                 \
    return make_##T(a.x * b.x + c.x - a.y * b.y, a.y * b.x + c.y + a.x * b.y);                \
  }
/* clang-format on */

GPUSHIM_DETAIL_UNSCALED(hipFloatComplex, float, f)
GPUSHIM_DETAIL_UNSCALED(hipDoubleComplex, double, )
#undef GPUSHIM_DETAIL_UNSCALED
#ifdef __cplusplus
}
#endif
