/* Host code uses these, and the scan saw them with GNU's extensions. */
#if defined(_MSC_VER) && !defined(__GNUC__)
#define __inline__ __inline
#define __restrict__ __restrict
#undef __align__
#define __align__(bytes) __declspec(align(bytes))
#undef __forceinline__
#define __forceinline__ __forceinline
#undef __no_return__
#define __no_return__ __declspec(noreturn)
#undef __thread__
#define __thread__ __declspec(thread)
#endif
