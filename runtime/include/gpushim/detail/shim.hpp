// Defines a vendor's symbol as a call through its slot.
#ifndef GPUSHIM_DETAIL_SHIM_HPP
#define GPUSHIM_DETAIL_SHIM_HPP

#include "compiler.h"
#include "slot.hpp"

// Only assembly guarantees a bare jump: compilers copy stack arguments, or do not optimise at all.
#if defined(__x86_64__) && defined(__ELF__) && !defined(GPUSHIM_DETAIL_PORTABLE_SHIM)
#define GPUSHIM_DETAIL_ASSEMBLY_SHIM

#ifdef __CET__
#define GPUSHIM_DETAIL_LANDING_PAD "endbr64\n"
#else
#define GPUSHIM_DETAIL_LANDING_PAD
#endif

// clang-format off
#define GPUSHIM_DETAIL_SHIM(binding, symbol, parameters, arguments, ...) \
  asm(".pushsection .text." #symbol ",\"ax\",@progbits\n"                \
      ".globl " #symbol "\n"                                             \
      ".hidden " #symbol "\n"                                            \
      ".type " #symbol ",@function\n"                                    \
      ".p2align 3\n"                                                     \
      #symbol ":\n"                                                      \
      ".cfi_startproc\n"                                                 \
      GPUSHIM_DETAIL_LANDING_PAD                                         \
      "jmp *gpushim_" #binding "_slot_" #symbol "(%rip)\n"               \
      ".cfi_endproc\n"                                                   \
      ".size " #symbol ",.-" #symbol "\n"                                \
      ".popsection");
// clang-format on

#else

// NOLINTBEGIN(bugprone-macro-parentheses): these arguments are parenthesised lists.
#define GPUSHIM_DETAIL_SHIM(binding, symbol, parameters, arguments, ...)                      \
  namespace gpushim::detail {                                                                 \
  extern "C" GPUSHIM_DETAIL_HIDDEN auto(*gpushim_##binding##_slot_##symbol)                   \
      parameters->__VA_ARGS__;                                                                \
  }                                                                                           \
  extern "C" GPUSHIM_DETAIL_HIDDEN auto symbol parameters->__VA_ARGS__ {                      \
    return GPUSHIM_DETAIL_READ(gpushim::detail::gpushim_##binding##_slot_##symbol) arguments; \
  }
// NOLINTEND(bugprone-macro-parentheses)

#endif
#endif
