// The shim's assembly for each platform that has some, as strings.
//
//   GPUSHIM_DETAIL_FUNCTION(symbol, body)       a hidden function in a section of its own
//   GPUSHIM_DETAIL_JUMP(slot)                   a body that jumps through the slot
//   GPUSHIM_DETAIL_FIND_AND_JUMP(slot, finder)  the same, or to what the finder gives if it is
//   empty
#ifndef GPUSHIM_DETAIL_ASSEMBLY_HPP
#define GPUSHIM_DETAIL_ASSEMBLY_HPP

// clang-format off
#if defined(__CET__) && defined(__x86_64__)
#define GPUSHIM_DETAIL_LANDING_PAD "endbr64\n"
#elif defined(__ARM_FEATURE_BTI_DEFAULT)
#define GPUSHIM_DETAIL_LANDING_PAD "hint 34\n"
#else
#define GPUSHIM_DETAIL_LANDING_PAD
#endif

#if defined(__ELF__)
#define GPUSHIM_DETAIL_FUNCTION(symbol, body)           \
  ".pushsection .text." symbol ",\"ax\",%progbits\n"    \
  ".globl " symbol "\n"                                 \
  ".hidden " symbol "\n"                                \
  ".type " symbol ",%function\n"                        \
  ".p2align 3\n"                                        \
  symbol ":\n"                                          \
  ".cfi_startproc\n"                                    \
  GPUSHIM_DETAIL_LANDING_PAD                            \
  body                                                  \
  ".cfi_endproc\n"                                      \
  ".size " symbol ",.-" symbol "\n"                     \
  ".popsection"
#elif defined(__MINGW64__)
// The __imp_ pointer serves a vendor's header that says dllimport.
#define GPUSHIM_DETAIL_FUNCTION(symbol, body)           \
  ".section .text$" symbol ",\"xr\"\n"                  \
  ".globl " symbol "\n"                                 \
  ".def " symbol "; .scl 2; .type 32; .endef\n"         \
  ".p2align 3\n"                                        \
  symbol ":\n"                                          \
  body                                                  \
  ".section .rdata$__imp_" symbol ",\"dr\"\n"           \
  ".globl __imp_" symbol "\n"                           \
  ".p2align 3\n"                                        \
  "__imp_" symbol ": .quad " symbol "\n"                \
  ".text"
#endif

#if defined(__x86_64__) && (defined(__ELF__) || defined(__MINGW64__))
#define GPUSHIM_DETAIL_JUMP(slot) "jmp *" slot "(%rip)\n"
#define GPUSHIM_DETAIL_JUMP_IF_FILLED(slot)             \
  "mov " slot "(%rip), %r11\n"                          \
  "test %r11, %r11\n"                                   \
  "jz 1f\n"                                             \
  "jmp *%r11\n"                                         \
  "1:\n"
#endif

#if defined(__x86_64__) && defined(__ELF__)
// rax has the number of vector arguments.
#define GPUSHIM_DETAIL_FIND_AND_JUMP(slot, finder)                                      \
  GPUSHIM_DETAIL_JUMP_IF_FILLED(slot)                                                   \
  ".irp r,rax,rdi,rsi,rdx,rcx,r8,r9\n push %\\r\n .cfi_adjust_cfa_offset 8\n .endr\n"   \
  "sub $128, %rsp\n .cfi_adjust_cfa_offset 128\n"                                       \
  ".irp n,0,1,2,3,4,5,6,7\n movaps %xmm\\n, 16*\\n(%rsp)\n .endr\n"                     \
  "call " finder "\n"                                                                   \
  "mov %rax, %r11\n"                                                                    \
  ".irp n,0,1,2,3,4,5,6,7\n movaps 16*\\n(%rsp), %xmm\\n\n .endr\n"                     \
  "add $128, %rsp\n .cfi_adjust_cfa_offset -128\n"                                      \
  ".irp r,r9,r8,rcx,rdx,rsi,rdi,rax\n pop %\\r\n .cfi_adjust_cfa_offset -8\n .endr\n"   \
  "jmp *%r11\n"

#elif defined(__x86_64__) && defined(__MINGW64__)
// A procedure of its own, since Windows unwinds only through a prologue that stands first.
#define GPUSHIM_DETAIL_FIND_AND_JUMP(slot, finder)                                      \
  GPUSHIM_DETAIL_JUMP_IF_FILLED(slot)                                                   \
  ".seh_proc " finder "_caller\n" finder "_caller:\n"                                   \
  ".irp r,rcx,rdx,r8,r9\n push %\\r\n .seh_stackalloc 8\n .endr\n"                      \
  "sub $104, %rsp\n .seh_stackalloc 104\n .seh_endprologue\n"                           \
  ".irp n,0,1,2,3\n movaps %xmm\\n, 32+16*\\n(%rsp)\n .endr\n"                          \
  "call " finder "\n"                                                                   \
  ".irp n,0,1,2,3\n movaps 32+16*\\n(%rsp), %xmm\\n\n .endr\n"                          \
  "add $104, %rsp\n"                                                                    \
  ".irp r,r9,r8,rdx,rcx\n pop %\\r\n .endr\n"                                           \
  "jmp *%rax\n"                                                                         \
  ".seh_endproc\n"

#elif defined(__aarch64__) && defined(__ELF__)
#define GPUSHIM_DETAIL_LOAD(slot)                       \
  "adrp x16, " slot "\n"                                \
  "add x16, x16, :lo12:" slot "\n"                      \
  "ldar x16, [x16]\n"
#define GPUSHIM_DETAIL_JUMP(slot) GPUSHIM_DETAIL_LOAD(slot) "br x16\n"

// x8 has the address of a large result.
#define GPUSHIM_DETAIL_EACH_ARGUMENT(pair)                                              \
  pair " x0, x1, [sp, 16]\n"  pair " x2, x3, [sp, 32]\n"  pair " x4, x5, [sp, 48]\n"    \
  pair " x6, x7, [sp, 64]\n"  pair " x8, x9, [sp, 80]\n"  pair " q0, q1, [sp, 96]\n"    \
  pair " q2, q3, [sp, 128]\n" pair " q4, q5, [sp, 160]\n" pair " q6, q7, [sp, 192]\n"
#define GPUSHIM_DETAIL_FIND_AND_JUMP(slot, finder)                                      \
  GPUSHIM_DETAIL_LOAD(slot)                                                             \
  "cbnz x16, 1f\n"                                                                      \
  "stp x29, x30, [sp, -224]!\n"                                                         \
  ".cfi_def_cfa_offset 224\n .cfi_offset 29, -224\n .cfi_offset 30, -216\n"             \
  "mov x29, sp\n"                                                                       \
  GPUSHIM_DETAIL_EACH_ARGUMENT("stp")                                                   \
  "bl " finder "\n"                                                                     \
  "mov x16, x0\n"                                                                       \
  GPUSHIM_DETAIL_EACH_ARGUMENT("ldp")                                                   \
  "ldp x29, x30, [sp], 224\n"                                                           \
  ".cfi_def_cfa_offset 0\n .cfi_restore 29\n .cfi_restore 30\n"                         \
  "1: br x16\n"
#endif
// clang-format on

#endif
