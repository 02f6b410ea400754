/* clang-format off */
#define GPUSHIM_DETAIL_MAKER(name, parameters, ...) \
  static inline name make_##name parameters { const name made = {__VA_ARGS__}; return made; }

#define GPUSHIM_DETAIL_MAKER4(name, T) GPUSHIM_DETAIL_MAKER(name, (T x, T y, T z, T w), x, y, z, w)

#define GPUSHIM_DETAIL_MAKERS(name, T)                    \
  GPUSHIM_DETAIL_MAKER(name##1, (T x), x)                 \
  GPUSHIM_DETAIL_MAKER(name##2, (T x, T y), x, y)         \
  GPUSHIM_DETAIL_MAKER(name##3, (T x, T y, T z), x, y, z) \
  GPUSHIM_DETAIL_MAKER4(name##4, T)

/* From CUDA 13 on, four members of 64 bits also come in two explicit alignments. */
#if CUDART_VERSION >= 13000
#define GPUSHIM_DETAIL_WIDE_MAKERS(name, T) \
  GPUSHIM_DETAIL_MAKERS(name, T)            \
  GPUSHIM_DETAIL_MAKER4(name##4_16a, T)     \
  GPUSHIM_DETAIL_MAKER4(name##4_32a, T)
#else
#define GPUSHIM_DETAIL_WIDE_MAKERS GPUSHIM_DETAIL_MAKERS
#endif
/* clang-format on */

GPUSHIM_DETAIL_MAKERS(char, signed char)
GPUSHIM_DETAIL_MAKERS(uchar, unsigned char)
GPUSHIM_DETAIL_MAKERS(short, short)
GPUSHIM_DETAIL_MAKERS(ushort, unsigned short)
GPUSHIM_DETAIL_MAKERS(int, int)
GPUSHIM_DETAIL_MAKERS(uint, unsigned int)
GPUSHIM_DETAIL_MAKERS(float, float)
/* NVIDIA's vector_types.h may have come first, and it deprecates long4 and the like. */
#if CUDART_VERSION >= 13000 && defined(__GNUC__)
__NV_SILENCE_DEPRECATION_BEGIN
#endif
GPUSHIM_DETAIL_WIDE_MAKERS(long, long)
GPUSHIM_DETAIL_WIDE_MAKERS(ulong, unsigned long)
GPUSHIM_DETAIL_WIDE_MAKERS(longlong, long long)
GPUSHIM_DETAIL_WIDE_MAKERS(ulonglong, unsigned long long)
GPUSHIM_DETAIL_WIDE_MAKERS(double, double)
#if CUDART_VERSION >= 13000 && defined(__GNUC__)
__NV_SILENCE_DEPRECATION_END
#endif
#undef GPUSHIM_DETAIL_WIDE_MAKERS
#undef GPUSHIM_DETAIL_MAKERS
#undef GPUSHIM_DETAIL_MAKER4
#undef GPUSHIM_DETAIL_MAKER
