/* What CUDA and HIP compute alike, for one precision. `f` is the suffix of its functions. */
/* clang-format off */
#define GPUSHIM_DETAIL_COMPLEX(api, T, Real, f)                                               \
  static inline T make_##T(Real x, Real y) { T made; made.x = x; made.y = y; return made; }   \
  static inline Real api##Creal##f(T a) { return a.x; }                                       \
  static inline Real api##Cimag##f(T a) { return a.y; }                                       \
  static inline T api##Conj##f(T a) { return make_##T(a.x, -a.y); }                           \
  static inline T api##Cadd##f(T a, T b) { return make_##T(a.x + b.x, a.y + b.y); }           \
  static inline T api##Csub##f(T a, T b) { return make_##T(a.x - b.x, a.y - b.y); }           \
  static inline T api##Cmul##f(T a, T b) {                                                    \
    return make_##T(a.x * b.x - a.y * b.y, a.x * b.y + a.y * b.x);                            \
  }

#define GPUSHIM_DETAIL_COMPLEXES(api)                                                         \
  GPUSHIM_DETAIL_COMPLEX(api, api##FloatComplex, float, f)                                    \
  GPUSHIM_DETAIL_COMPLEX(api, api##DoubleComplex, double, )                                   \
  static inline api##Complex make_##api##Complex(float x, float y) {                          \
    return make_##api##FloatComplex(x, y);                                                    \
  }                                                                                           \
  static inline api##DoubleComplex api##ComplexFloatToDouble(api##FloatComplex a) {           \
    return make_##api##DoubleComplex(a.x, a.y);                                               \
  }                                                                                           \
  static inline api##FloatComplex api##ComplexDoubleToFloat(api##DoubleComplex a) {           \
    return make_##api##FloatComplex((float)a.x, (float)a.y);                                  \
  }
/* clang-format on */
