// The assembly of the shim and of a first call, as strings, for each platform that has some.
//
//   GPUSHIM_DETAIL_FUNCTION(symbol, body)       A hidden function in a section of its own.
//   GPUSHIM_DETAIL_ENTRY(symbol, linkage, body) The same under a vendor's name, which a shared shim
//                                               exports. The linkage is "globl" or "weak".
//   GPUSHIM_DETAIL_JUMP(slot)                   A body that jumps through the slot.
//   GPUSHIM_DETAIL_CALL_AND_JUMP(finder)        A body that calls the finder, and jumps to the
//                                               address that it returns with the arguments intact.
//   GPUSHIM_DETAIL_FIND_AND_JUMP(slot, finder)  The first if the slot is filled, else the second.
//   GPUSHIM_DETAIL_STUB(stub, first, second, target)
//                                               A function that jumps to a CALL_AND_JUMP, whose
//                                               finder then gets the addresses of two symbols.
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
#define GPUSHIM_DETAIL_HIDE(symbol, linkage) "." linkage " " symbol "\n.hidden " symbol "\n"
#ifdef GPUSHIM_DETAIL_EXPORTING
#define GPUSHIM_DETAIL_OFFER(symbol, linkage) ".globl " symbol "\n"
#else
#define GPUSHIM_DETAIL_OFFER GPUSHIM_DETAIL_HIDE
#endif
#define GPUSHIM_DETAIL_CODE(symbol, scope, alignment, body) \
  ".pushsection .text." symbol ",\"ax\",%progbits\n"    \
  scope                                                 \
  ".type " symbol ",%function\n"                        \
  ".balign " alignment "\n"                             \
  symbol ":\n"                                          \
  body                                                  \
  ".size " symbol ",.-" symbol "\n"                     \
  ".popsection"
#define GPUSHIM_DETAIL_FRAMED(body) ".cfi_startproc\n" GPUSHIM_DETAIL_LANDING_PAD body ".cfi_endproc\n"
#define GPUSHIM_DETAIL_FUNCTION(symbol, body)           \
  GPUSHIM_DETAIL_CODE(symbol, GPUSHIM_DETAIL_HIDE(symbol, "globl"), "8", GPUSHIM_DETAIL_FRAMED(body))
#define GPUSHIM_DETAIL_ENTRY(symbol, linkage, body)     \
  GPUSHIM_DETAIL_CODE(symbol, GPUSHIM_DETAIL_OFFER(symbol, linkage), "8", GPUSHIM_DETAIL_FRAMED(body))
// Like a linker's veneer, it has no frame and ends in a jump, so nothing unwinds through it.
#define GPUSHIM_DETAIL_VENEER(symbol, body)             \
  GPUSHIM_DETAIL_CODE(symbol, GPUSHIM_DETAIL_HIDE(symbol, "globl"), "4", GPUSHIM_DETAIL_LANDING_PAD body)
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
#define GPUSHIM_DETAIL_VENEER GPUSHIM_DETAIL_FUNCTION
// The linker would not take a weak function from an archive.
#define GPUSHIM_DETAIL_ENTRY(symbol, linkage, body) GPUSHIM_DETAIL_FUNCTION(symbol, body)
#endif

#if defined(__x86_64__) && (defined(__ELF__) || defined(__MINGW64__))
#define GPUSHIM_DETAIL_JUMP(slot) "jmp *" slot "(%rip)\n"
#define GPUSHIM_DETAIL_JUMP_IF_FILLED(slot)             \
  "mov " slot "(%rip), %r11\n"                          \
  "test %r11, %r11\n"                                   \
  "jz 1f\n"                                             \
  "jmp *%r11\n"                                         \
  "1:\n"
#define GPUSHIM_DETAIL_FIND_AND_JUMP(slot, finder)      \
  GPUSHIM_DETAIL_JUMP_IF_FILLED(slot) GPUSHIM_DETAIL_CALL_AND_JUMP(finder)
// No argument is passed in r10 or r11.
#define GPUSHIM_DETAIL_STUB(stub, first, second, target) \
  GPUSHIM_DETAIL_VENEER(stub,                           \
    "lea " first "(%rip), %r10\n"                       \
    "lea " second "(%rip), %r11\n"                      \
    "jmp " target "\n")
#endif

#if defined(__x86_64__) && defined(__ELF__)
// For a variadic function, rax has the number of vector arguments.
#define GPUSHIM_DETAIL_CALL_AND_JUMP(finder)                                            \
  ".irp r,rax,rdi,rsi,rdx,rcx,r8,r9\n push %\\r\n .cfi_adjust_cfa_offset 8\n .endr\n"   \
  "sub $128, %rsp\n .cfi_adjust_cfa_offset 128\n"                                       \
  ".irp n,0,1,2,3,4,5,6,7\n movaps %xmm\\n, 16*\\n(%rsp)\n .endr\n"                     \
  "mov %r10, %rdi\n mov %r11, %rsi\n"                                                   \
  "call " finder "\n"                                                                   \
  "mov %rax, %r11\n"                                                                    \
  ".irp n,0,1,2,3,4,5,6,7\n movaps 16*\\n(%rsp), %xmm\\n\n .endr\n"                     \
  "add $128, %rsp\n .cfi_adjust_cfa_offset -128\n"                                      \
  ".irp r,r9,r8,rcx,rdx,rsi,rdi,rax\n pop %\\r\n .cfi_adjust_cfa_offset -8\n .endr\n"   \
  "jmp *%r11\n"

#elif defined(__x86_64__) && defined(__MINGW64__)
// It is a procedure of its own, because Windows unwinds only through a prologue that stands first.
#define GPUSHIM_DETAIL_CALL_AND_JUMP(finder)                                            \
  ".seh_proc " finder "_caller\n" finder "_caller:\n"                                   \
  ".irp r,rcx,rdx,r8,r9\n push %\\r\n .seh_stackalloc 8\n .endr\n"                      \
  "sub $104, %rsp\n .seh_stackalloc 104\n .seh_endprologue\n"                           \
  ".irp n,0,1,2,3\n movaps %xmm\\n, 32+16*\\n(%rsp)\n .endr\n"                          \
  "mov %r10, %rcx\n mov %r11, %rdx\n"                                                   \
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
#define GPUSHIM_DETAIL_CALL_AND_JUMP(finder)                                            \
  "stp x29, x30, [sp, -224]!\n"                                                         \
  ".cfi_def_cfa_offset 224\n .cfi_offset 29, -224\n .cfi_offset 30, -216\n"             \
  "mov x29, sp\n"                                                                       \
  GPUSHIM_DETAIL_EACH_ARGUMENT("stp")                                                   \
  "mov x0, x9\n mov x1, x10\n"                                                          \
  "bl " finder "\n"                                                                     \
  "mov x16, x0\n"                                                                       \
  GPUSHIM_DETAIL_EACH_ARGUMENT("ldp")                                                   \
  "ldp x29, x30, [sp], 224\n"                                                           \
  ".cfi_def_cfa_offset 0\n .cfi_restore 29\n .cfi_restore 30\n"                         \
  "br x16\n"
#define GPUSHIM_DETAIL_FIND_AND_JUMP(slot, finder)                                      \
  GPUSHIM_DETAIL_LOAD(slot) "cbz x16, 1f\n br x16\n 1:\n" GPUSHIM_DETAIL_CALL_AND_JUMP(finder)
// No argument is passed in x9 or x10, and unlike x16 they survive a linker's veneer.
#define GPUSHIM_DETAIL_STUB(stub, first, second, target)                                \
  GPUSHIM_DETAIL_VENEER(stub,                                                           \
    "adrp x9, " first "\n add x9, x9, :lo12:" first "\n"                                \
    "adrp x10, " second "\n add x10, x10, :lo12:" second "\n"                           \
    "b " target "\n")
#endif
// clang-format on

#endif
