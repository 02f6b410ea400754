/* What differs between compilers, and between C and C++, in the generated headers. */
#ifndef GPUSHIM_DETAIL_COMPILER_H
#define GPUSHIM_DETAIL_COMPILER_H

#if defined(__GNUC__) || defined(__clang__)
#define GPUSHIM_DETAIL_EXTENSION __extension__
#define GPUSHIM_DETAIL_ALIGNED(bytes) __attribute__((aligned(bytes)))
#else
#define GPUSHIM_DETAIL_EXTENSION
#define GPUSHIM_DETAIL_ALIGNED(bytes) __declspec(align(bytes))
#endif

#ifdef _WIN32
#define GPUSHIM_DETAIL_HIDDEN
#define GPUSHIM_DETAIL_BEGIN_HIDDEN
#define GPUSHIM_DETAIL_END_HIDDEN
#else
#define GPUSHIM_DETAIL_HIDDEN __attribute__((visibility("hidden")))
#define GPUSHIM_DETAIL_BEGIN_HIDDEN _Pragma("GCC visibility push(hidden)")
#define GPUSHIM_DETAIL_END_HIDDEN _Pragma("GCC visibility pop")
#endif

#ifdef __cplusplus
#define GPUSHIM_DETAIL_DEFAULT(value) = value
#else
#define GPUSHIM_DETAIL_DEFAULT(value)
#endif

#ifdef __has_attribute
#if __has_attribute(error)
#define GPUSHIM_DETAIL_ERROR_IF_CALLED(message) __attribute__((error(message)))
#endif
#if __has_attribute(retain)
#define GPUSHIM_DETAIL_KEPT __attribute__((used, retain))
#elif __has_attribute(used)
#define GPUSHIM_DETAIL_KEPT __attribute__((used))
#endif
#endif
#ifndef GPUSHIM_DETAIL_ERROR_IF_CALLED
#define GPUSHIM_DETAIL_ERROR_IF_CALLED(message)
#endif
#ifndef GPUSHIM_DETAIL_KEPT
#define GPUSHIM_DETAIL_KEPT
#endif

#define GPUSHIM_DETAIL_STRING(text) #text

#endif
