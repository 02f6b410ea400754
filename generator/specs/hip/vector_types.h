/* The makers are inside this too, because MSVC refuses a C function that returns such a class. */
#ifdef __cplusplus
extern "C++" {
/* One value fills the whole vector in ROCm 6, and only its first member from ROCm 7 on. */
#ifdef GPUSHIM_DETAIL_HIP6_DECLARED
#define GPUSHIM_DETAIL_REST(first) (first)
#else
#define GPUSHIM_DETAIL_REST(first) T()
#endif

/* Storage alone, with no operators. AMD's name keeps mangled names and traits the same. */
template <typename T, unsigned int Length>
struct HIP_vector_type;

template <typename T>
struct HIP_vector_type<T, 1> {
  using value_type = T;
  T x;
  HIP_vector_type() = default;
  constexpr explicit HIP_vector_type(T first) : x(first) {}
};

template <typename T>
struct alignas(2 * sizeof(T)) HIP_vector_type<T, 2> {
  using value_type = T;
  T x, y;
  HIP_vector_type() = default;
  constexpr explicit HIP_vector_type(T first) : x(first), y(GPUSHIM_DETAIL_REST(first)) {}
  template <typename X, typename Y>
  constexpr HIP_vector_type(X first, Y second)
      : x(static_cast<T>(first)), y(static_cast<T>(second)) {}
};

template <typename T>
struct HIP_vector_type<T, 3> {
  using value_type = T;
  T x, y, z;
  HIP_vector_type() = default;
  constexpr explicit HIP_vector_type(T first)
      : x(first), y(GPUSHIM_DETAIL_REST(first)), z(GPUSHIM_DETAIL_REST(first)) {}
  template <typename X, typename Y, typename Z>
  constexpr HIP_vector_type(X first, Y second, Z third)
      : x(static_cast<T>(first)), y(static_cast<T>(second)), z(static_cast<T>(third)) {}
};

template <typename T>
struct alignas(4 * sizeof(T)) HIP_vector_type<T, 4> {
  using value_type = T;
  T x, y, z, w;
  HIP_vector_type() = default;
  constexpr explicit HIP_vector_type(T first)
      : x(first),
        y(GPUSHIM_DETAIL_REST(first)),
        z(GPUSHIM_DETAIL_REST(first)),
        w(GPUSHIM_DETAIL_REST(first)) {}
  template <typename X, typename Y, typename Z, typename W>
  constexpr HIP_vector_type(X first, Y second, Z third, W fourth)
      : x(static_cast<T>(first)),
        y(static_cast<T>(second)),
        z(static_cast<T>(third)),
        w(static_cast<T>(fourth)) {}
};
#undef GPUSHIM_DETAIL_REST
#define GPUSHIM_DETAIL_VECTOR(name, T, length) typedef HIP_vector_type<T, length> name;
#else
#define GPUSHIM_DETAIL_VECTOR(name, T, length)
#endif

/* clang-format off */
#define GPUSHIM_DETAIL_MAKER(name, T, length, parameters, ...) \
  GPUSHIM_DETAIL_VECTOR(name, T, length)                       \
  static inline name make_##name parameters { name made; __VA_ARGS__; return made; }

#define GPUSHIM_DETAIL_VECTORS(name, T, Argument)                                     \
  GPUSHIM_DETAIL_MAKER(name##1, T, 1, (Argument x), made.x = x)                       \
  GPUSHIM_DETAIL_MAKER(name##2, T, 2, (Argument x, Argument y), made.x = x, made.y = y) \
  GPUSHIM_DETAIL_MAKER(name##3, T, 3, (Argument x, Argument y, Argument z),           \
                       made.x = x, made.y = y, made.z = z)                            \
  GPUSHIM_DETAIL_MAKER(name##4, T, 4, (Argument x, Argument y, Argument z, Argument w), \
                       made.x = x, made.y = y, made.z = z, made.w = w)
/* clang-format on */

GPUSHIM_DETAIL_VECTORS(uchar, unsigned char, unsigned char)
GPUSHIM_DETAIL_VECTORS(char, char, signed char)
GPUSHIM_DETAIL_VECTORS(ushort, unsigned short, unsigned short)
GPUSHIM_DETAIL_VECTORS(short, short, short)
GPUSHIM_DETAIL_VECTORS(uint, unsigned int, unsigned int)
GPUSHIM_DETAIL_VECTORS(int, int, int)
GPUSHIM_DETAIL_VECTORS(ulong, unsigned long, unsigned long)
GPUSHIM_DETAIL_VECTORS(long, long, long)
GPUSHIM_DETAIL_VECTORS(ulonglong, unsigned long long, unsigned long long)
GPUSHIM_DETAIL_VECTORS(longlong, long long, long long)
GPUSHIM_DETAIL_VECTORS(float, float, float)
GPUSHIM_DETAIL_VECTORS(double, double, double)
#undef GPUSHIM_DETAIL_VECTORS
#undef GPUSHIM_DETAIL_MAKER
#undef GPUSHIM_DETAIL_VECTOR
#ifdef __cplusplus
}
#endif

/* Two of AMD's files define this if the other has not, and the scanner sees only the first. */
#ifndef GENERIC_GRID_LAUNCH
#define GENERIC_GRID_LAUNCH 1
#endif
