#if defined(__cplusplus) && !defined(GPUSHIM_DETAIL_HALF_TYPES)
#include <type_traits>

namespace gpushim_detail {

/* Sixteen bits that convert to and from float. As in CUDA and HIP, a NaN loses its payload. */
template <typename Raw, int Format>
class HalfStorage {
 public:
  HalfStorage() = default;
  constexpr HalfStorage(const Raw& raw) : bits_(raw.x) {}

  template <typename Number,
            typename = typename std::enable_if<std::is_arithmetic<Number>::value>::type>
  HalfStorage(Number number) : bits_(rounded(static_cast<double>(number)).x) {}

  operator Raw() const { return Raw{bits_}; }

  operator float() const {
    return Format == GPUSHIM_DETAIL_BFLOAT16 ? gpushim_detail_float_from(uint32_t{bits_} << 16)
           : (bits_ & 0x7fff) > 0x7c00       ? gpushim_detail_float_from(0x7fffffff)
                                             : gpushim_detail_widen_half(bits_);
  }

  static Raw rounded(double number, int rounding = GPUSHIM_DETAIL_TO_NEAREST_EVEN) {
    if (gpushim_detail_is_nan(number)) return Raw{0x7fff};
    return Raw{gpushim_detail_narrow(number, Format, rounding)};
  }

 private:
  unsigned short bits_;
};

}  // namespace gpushim_detail

/* A type, its pair and their conversions, which have `word` in their names. */
/* clang-format off */
#define GPUSHIM_DETAIL_HALF_TYPES(T, word, format)                                                 \
  typedef struct { unsigned short x; } T##_raw;                                                    \
  typedef struct alignas(4) { unsigned short x, y; } T##2_raw;                                     \
  struct T : gpushim_detail::HalfStorage<T##_raw, format> { using HalfStorage::HalfStorage; };     \
  struct alignas(4) T##2 {                                                                         \
    T x, y;                                                                                        \
    T##2() = default;                                                                              \
    constexpr T##2(const T& low, const T& high) : x(low), y(high) {}                               \
    T##2(const T##2_raw& raw) : x(T##_raw{raw.x}), y(T##_raw{raw.y}) {}                            \
    operator T##2_raw() const { return {T##_raw(x).x, T##_raw(y).x}; }                             \
  };                                                                                               \
  inline T __double2##word(double a) { return a; }                                                 \
  inline T __float2##word(float a) { return a; }                                                   \
  inline T __float2##word##_rn(float a) { return a; }                                              \
  inline T __float2##word##_rz(float a) { return T::rounded(a, GPUSHIM_DETAIL_TO_ZERO); }          \
  inline T __float2##word##_ru(float a) { return T::rounded(a, GPUSHIM_DETAIL_UPWARD); }           \
  inline T __float2##word##_rd(float a) { return T::rounded(a, GPUSHIM_DETAIL_DOWNWARD); }         \
  inline T##2 __float2##word##2_rn(float a) { return {a, a}; }                                     \
  inline T##2 __floats2##word##2_rn(float a, float b) { return {a, b}; }                           \
  inline T##2 __float22##word##2_rn(float2 a) { return {a.x, a.y}; }                               \
  inline float __##word##2float(T a) { return a; }                                                 \
  inline float2 __##word##22float2(T##2 a) { return make_float2(a.x, a.y); }                       \
  inline float __low2float(T##2 a) { return a.x; }                                                 \
  inline float __high2float(T##2 a) { return a.y; }
/* clang-format on */
#endif
