// Defines a vendor's symbol as a call through its slot.
#ifndef GPUSHIM_DETAIL_SHIM_HPP
#define GPUSHIM_DETAIL_SHIM_HPP

#include "assembly.hpp"
#include "compiler.h"
#include "slot.hpp"

// Only assembly guarantees a bare jump: compilers copy stack arguments, or do not optimise at all.
#if defined(GPUSHIM_DETAIL_JUMP) && !defined(GPUSHIM_DETAIL_PORTABLE_SHIM)
#define GPUSHIM_DETAIL_ASSEMBLY_SHIM

#define GPUSHIM_DETAIL_DEFINE_SHIM(linkage, slot, name, symbol, parameters, arguments, ...) \
  __asm__(GPUSHIM_DETAIL_ENTRY(symbol, #linkage, GPUSHIM_DETAIL_JUMP(#slot)));

#else

#if defined(_MSC_VER) && !defined(__clang__)
#pragma warning(disable : 4190)  // The library's C function may return a struct with a constructor.
#endif

#define GPUSHIM_DETAIL_LINKAGE_globl
#ifdef _WIN32
#define GPUSHIM_DETAIL_LINKAGE_weak
#else
#define GPUSHIM_DETAIL_LINKAGE_weak __attribute__((weak))
#endif

// NOLINTBEGIN(bugprone-macro-parentheses): these arguments are parenthesised lists.

// The __imp_ pointer serves a vendor's header that says dllimport.
#ifdef _WIN32
#define GPUSHIM_DETAIL_DEFINE_IMPORT(pointer, slot, name) \
  extern "C" GPUSHIM_DETAIL_WEAK decltype(slot) const pointer = name;
#else
#define GPUSHIM_DETAIL_DEFINE_IMPORT(pointer, slot, name)
#endif

// In a namespace, the definition matches a declaration with or without GPUSHIM_DETAIL_MAY_THROW.
#define GPUSHIM_DETAIL_DEFINE_SHIM(linkage, slot, name, symbol, parameters, arguments, ...)      \
  namespace gpushim_detail {                                                                     \
  GPUSHIM_DETAIL_EXTENSION extern "C" GPUSHIM_DETAIL_HIDDEN auto(*slot) parameters->__VA_ARGS__; \
  namespace gpushim_shim {                                                                       \
  GPUSHIM_DETAIL_EXTENSION extern "C" GPUSHIM_DETAIL_PUBLIC GPUSHIM_DETAIL_LINKAGE_##linkage     \
      GPUSHIM_DETAIL_CALLS_OUT auto name parameters->__VA_ARGS__ {                               \
    return GPUSHIM_DETAIL_READ(slot) arguments;                                                  \
  }                                                                                              \
  GPUSHIM_DETAIL_DEFINE_IMPORT(__imp_##name, slot, name)                                         \
  }                                                                                              \
  }
// NOLINTEND(bugprone-macro-parentheses)

#endif

// The result's type comes last, since it may have commas in it.
#define GPUSHIM_DETAIL_SHIM(binding, name, symbol, parameters, arguments, ...)                 \
  GPUSHIM_DETAIL_DEFINE_SHIM(globl, gpushim_##binding##_slot_##name, name, symbol, parameters, \
                             arguments, __VA_ARGS__)

// For an extension, whose name a program may have given to a pointer of its own.
#define GPUSHIM_DETAIL_WEAK_SHIM(binding, name, symbol, parameters, arguments, ...)           \
  GPUSHIM_DETAIL_DEFINE_SHIM(weak, gpushim_##binding##_slot_##name, name, symbol, parameters, \
                             arguments, __VA_ARGS__)

// Another name for a function, which goes through that function's slot.
#define GPUSHIM_DETAIL_SHIM_ALIAS(binding, alias, function, parameters, arguments, ...) \
  GPUSHIM_DETAIL_DEFINE_SHIM(globl, gpushim_##binding##_slot_##function, alias, #alias, \
                             parameters, arguments, __VA_ARGS__)

// A variadic function's slot starts empty, and assembly keeps the arguments while its finder runs.
// On a platform with no assembly, the function has only its C++ wrapper.
#ifdef GPUSHIM_DETAIL_JUMP
#define GPUSHIM_DETAIL_VARIADIC_SHIM(binding, name, symbol)                                     \
  __asm__(GPUSHIM_DETAIL_ENTRY(symbol, "globl",                                                 \
                               GPUSHIM_DETAIL_FIND_AND_JUMP("gpushim_" #binding "_slot_" #name, \
                                                            "gpushim_" #binding "_find_" #name)));
#else
#define GPUSHIM_DETAIL_VARIADIC_SHIM(binding, name, symbol)
#endif

#endif
