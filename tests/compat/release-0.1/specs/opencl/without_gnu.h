/* Khronos's C++ header uses these, and MSVC has no such attributes. */
#if !defined(__GNUC__) && !defined(__clang__)
#undef CL_API_SUFFIX_DEPRECATED
#define CL_API_SUFFIX_DEPRECATED
#undef CL_ALIGNED
#define CL_ALIGNED(bytes)
#endif
