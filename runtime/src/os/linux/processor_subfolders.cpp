// glibc prefers a library in glibc-hwcaps/x86-64-v3 and the like, if the processor has that level.
#ifdef __ELF__
#include <unistd.h>
#ifdef __x86_64__
#include <cpuid.h>
#endif

#include "../os.hpp"

namespace gpushim::detail::os {
namespace {

#if defined(__x86_64__) && defined(__GLIBC__)

struct Cpuid {
  explicit Cpuid(unsigned leaf) { __get_cpuid_count(leaf, 0, &eax, &ebx, &ecx, &edx); }

  unsigned eax = 0;
  unsigned ebx = 0;
  unsigned ecx = 0;
  unsigned edx = 0;
};

bool has_all(unsigned bits, unsigned wanted) { return (bits & wanted) == wanted; }

// Which sets of registers the kernel saves.
unsigned saved_registers() {
  unsigned low = 0;
  __asm__ volatile("xgetbv" : "=a"(low) : "c"(0) : "edx");
  return low;
}

// As the x86-64 psABI defines the levels. __builtin_cpu_supports would add a static constructor.
int processor_level() {
  constexpr unsigned ymm_registers = 0x06;
  constexpr unsigned zmm_registers = 0xe0;
  const Cpuid basic(1);
  const Cpuid structured(7);
  const Cpuid extended(0x80000001);
  if (!has_all(basic.ecx,
               bit_SSE3 | bit_SSSE3 | bit_SSE4_1 | bit_SSE4_2 | bit_POPCNT | bit_CMPXCHG16B) ||
      !has_all(extended.ecx, bit_LAHF_LM))
    return 1;
  if (!has_all(basic.ecx, bit_AVX | bit_F16C | bit_FMA | bit_MOVBE | bit_OSXSAVE) ||
      !has_all(structured.ebx, bit_AVX2 | bit_BMI | bit_BMI2) ||
      !has_all(extended.ecx, bit_LZCNT) || !has_all(saved_registers(), ymm_registers))
    return 2;
  const unsigned avx512 = bit_AVX512F | bit_AVX512BW | bit_AVX512CD | bit_AVX512DQ | bit_AVX512VL;
  return has_all(structured.ebx, avx512) && has_all(saved_registers(), zmm_registers) ? 4 : 3;
}

#else

int processor_level() { return 1; }

#endif

}  // namespace

Strings with_processor_subfolders(Arena& arena, const char* folder) {
  Strings folders(arena);
  const char* levels = arena.format("%s/glibc-hwcaps", folder);
  for (int level = access(levels, F_OK) == 0 ? processor_level() : 1; level > 1; --level)
    folders.add(arena.format("%s/x86-64-v%d", levels, level));
  folders.add(folder);
  return folders;
}

}  // namespace gpushim::detail::os
#endif
