/* MSVC warns of GCC's pragmas, and these types give no warning to silence. */
#if defined(_MSC_VER) && defined(__NV_SILENCE_HOST_DEPRECATION_BEGIN)
#undef __NV_SILENCE_HOST_DEPRECATION_BEGIN
#define __NV_SILENCE_HOST_DEPRECATION_BEGIN
#undef __NV_SILENCE_HOST_DEPRECATION_END
#define __NV_SILENCE_HOST_DEPRECATION_END
#endif
