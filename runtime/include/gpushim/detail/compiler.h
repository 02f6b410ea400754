/* What differs between compilers, and between C and C++, in the generated headers. */
#ifndef GPUSHIM_DETAIL_COMPILER_H
#define GPUSHIM_DETAIL_COMPILER_H

/* The generated headers hold the layouts and calling conventions of 64-bit targets. */
#if defined(__SIZEOF_POINTER__) ? __SIZEOF_POINTER__ != 8 : defined(_WIN32) && !defined(_WIN64)
#error "gpushim supports only 64-bit targets"
#endif

#if defined(__GNUC__) || defined(__clang__)
#define GPUSHIM_DETAIL_EXTENSION __extension__
#define GPUSHIM_DETAIL_ALIGNED(bytes) __attribute__((aligned(bytes)))
#define GPUSHIM_DETAIL_UNUSED __attribute__((unused))
#define GPUSHIM_DETAIL_PACKED __attribute__((packed))
#define GPUSHIM_DETAIL_BEGIN_PACKED
#define GPUSHIM_DETAIL_END_PACKED
/* NOLINTNEXTLINE(bugprone-macro-parentheses): two strings that join. */
#define GPUSHIM_DETAIL_LABEL(symbol) __asm__(GPUSHIM_DETAIL_EXPANDED(__USER_LABEL_PREFIX__) symbol)
#else
#define GPUSHIM_DETAIL_EXTENSION
#define GPUSHIM_DETAIL_ALIGNED(bytes) __declspec(align(bytes))
#define GPUSHIM_DETAIL_UNUSED
#define GPUSHIM_DETAIL_PACKED
#define GPUSHIM_DETAIL_BEGIN_PACKED __pragma(pack(push, 1))
#define GPUSHIM_DETAIL_END_PACKED __pragma(pack(pop))
#define GPUSHIM_DETAIL_LABEL(symbol)
#endif

/* These enclose a library's declarations. MSVC would warn of a constant condition in a template, a
   C function that returns a class, an empty array, a nameless struct, a bit-field that is no int,
   an enumerator that is no int, padding, and an inline function's call of one that is marked
   GPUSHIM_DETAIL_ERROR_IF_CALLED. */
#if defined(_MSC_VER) && !defined(__clang__)
#define GPUSHIM_DETAIL_BEGIN_DECLARATIONS \
  __pragma(warning(push)) __pragma(warning(disable : 4127 4190 4200 4201 4214 4309 4324 4369 4996))
#define GPUSHIM_DETAIL_END_DECLARATIONS __pragma(warning(pop))
#else
#define GPUSHIM_DETAIL_BEGIN_DECLARATIONS
#define GPUSHIM_DETAIL_END_DECLARATIONS
#endif

/* A failure handler or a callback may throw. Under /EHsc, MSVC drops a `catch` around a C function
   that does not say so. */
#if defined(_MSC_VER) && defined(__cplusplus)
#define GPUSHIM_DETAIL_MAY_THROW noexcept(false)
#else
#define GPUSHIM_DETAIL_MAY_THROW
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

/* The wrappers name every type, and a vendor's header that came first may have deprecated some. */
#if defined(__GNUC__) || defined(__clang__)
#define GPUSHIM_DETAIL_BEGIN_WRAPPERS                        \
  GPUSHIM_DETAIL_BEGIN_HIDDEN _Pragma("GCC diagnostic push") \
      _Pragma("GCC diagnostic ignored \"-Wdeprecated-declarations\"")
#define GPUSHIM_DETAIL_END_WRAPPERS _Pragma("GCC diagnostic pop") GPUSHIM_DETAIL_END_HIDDEN
#else
#define GPUSHIM_DETAIL_BEGIN_WRAPPERS GPUSHIM_DETAIL_BEGIN_DECLARATIONS
#define GPUSHIM_DETAIL_END_WRAPPERS GPUSHIM_DETAIL_END_DECLARATIONS
#endif

/* What a shared shim exports. In the static libraries, it is hidden like all the rest. */
#ifdef GPUSHIM_SHARED
#define GPUSHIM_DETAIL_PUBLIC __attribute__((visibility("default")))
#else
#define GPUSHIM_DETAIL_PUBLIC GPUSHIM_DETAIL_HIDDEN
#endif

/* For a constant that several object files define. */
#ifdef _WIN32
#define GPUSHIM_DETAIL_WEAK __declspec(selectany)
#else
#define GPUSHIM_DETAIL_WEAK GPUSHIM_DETAIL_HIDDEN __attribute__((weak))
#endif

#ifdef __cplusplus
#define GPUSHIM_DETAIL_DEFAULT(value) = value
#define GPUSHIM_DETAIL_RENAMED(name) name##_
#define GPUSHIM_DETAIL_GLOBAL ::
#else
#define GPUSHIM_DETAIL_DEFAULT(value)
#define GPUSHIM_DETAIL_RENAMED(name) name
#define GPUSHIM_DETAIL_GLOBAL
#endif

/* clang's control-flow integrity knows only the program's own functions, and would stop a call
   through a pointer to a library's. */
#ifdef __clang__
#define GPUSHIM_DETAIL_CALLS_OUT __attribute__((no_sanitize("cfi-icall")))
#else
#define GPUSHIM_DETAIL_CALLS_OUT
#endif
#define GPUSHIM_DETAIL_WRAPPER GPUSHIM_DETAIL_CALLS_OUT inline

#ifdef __has_attribute
#if __has_attribute(error)
#define GPUSHIM_DETAIL_ERROR_IF_CALLED(message) __attribute__((error(message)))
#endif
#if __has_attribute(retain) && defined(__ELF__)
#define GPUSHIM_DETAIL_KEPT __attribute__((used, retain))
#elif __has_attribute(used)
#define GPUSHIM_DETAIL_KEPT __attribute__((used))
#endif
#endif
#if !defined(GPUSHIM_DETAIL_ERROR_IF_CALLED) && defined(_MSC_VER)
#define GPUSHIM_DETAIL_ERROR_IF_CALLED(message) __declspec(deprecated(message))
#elif !defined(GPUSHIM_DETAIL_ERROR_IF_CALLED)
#define GPUSHIM_DETAIL_ERROR_IF_CALLED(message)
#endif
#ifndef GPUSHIM_DETAIL_KEPT
#define GPUSHIM_DETAIL_KEPT
#endif

#define GPUSHIM_DETAIL_STRING(text) #text
#define GPUSHIM_DETAIL_EXPANDED(text) GPUSHIM_DETAIL_STRING(text)

#endif
