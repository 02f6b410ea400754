/* Programs and Khronos's C++ header use these, and the scan saw them with GNU's extensions. */
#if defined(_MSC_VER) && !defined(__GNUC__)
#pragma pop_macro("GPUSHIM_DETAIL_ALIGNED")
#undef CL_API_SUFFIX_DEPRECATED
#define CL_API_SUFFIX_DEPRECATED
#undef CL_ALIGNED
#define CL_ALIGNED(bytes)
#undef __CL_ANON_STRUCT__
#define __CL_ANON_STRUCT__
/* MSVC has the built-in functions for these only in C++. */
#ifndef __cplusplus
#undef CL_HUGE_VAL
#define CL_HUGE_VAL (1e300 * 1e300)
#undef CL_HUGE_VALF
#define CL_HUGE_VALF ((cl_float)CL_HUGE_VAL)
#undef CL_NAN
#define CL_NAN (CL_HUGE_VALF * 0.0F)
#endif
#endif
