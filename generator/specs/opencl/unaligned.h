/* Khronos aligns its vector types only for GNU compilers. without_gnu.h undoes this. */
#if defined(_MSC_VER) && !defined(__GNUC__)
#pragma push_macro("GPUSHIM_DETAIL_ALIGNED")
#undef GPUSHIM_DETAIL_ALIGNED
#define GPUSHIM_DETAIL_ALIGNED(bytes)
#endif
