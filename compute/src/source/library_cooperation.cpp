// How work-items cooperate: atomics, sub-groups, and local memory that the launch sizes.
#include "../failure.hpp"
#include "library.hpp"

namespace gpushim::compute::detail {
namespace {

// gc_integer_atomics defines the overloads that the back end has calls for. gc_real_atomics makes
// the others from compare-and-swap. That starts from a guess of 0, because a plain read would be a
// data race.
constexpr const char* opencl_atomics = R"(
#ifdef cl_khr_int64_extended_atomics
#pragma OPENCL EXTENSION cl_khr_int64_base_atomics : enable
#pragma OPENCL EXTENSION cl_khr_int64_extended_atomics : enable
#define gc_if_wide(gc_text) gc_text
#else
#define gc_if_wide(gc_text)
#endif
#define gc_atomic(gc_name, gc_T, gc_call) \
  gc_overload gc_T gc_name(volatile __global gc_T* gc_p, gc_T gc_v) { return gc_call(gc_p, gc_v); } \
  gc_overload gc_T gc_name(volatile __local gc_T* gc_p, gc_T gc_v) { return gc_call(gc_p, gc_v); }
#define gc_integer_atomics(gc_name, gc_narrow, gc_wide) \
  gc_atomic(gc_name, int, gc_narrow) gc_atomic(gc_name, uint, gc_narrow) \
  gc_if_wide(gc_atomic(gc_name, long, gc_wide) gc_atomic(gc_name, ulong, gc_wide))
#define gc_swap_loop(gc_name, gc_space, gc_T, gc_Bits, gc_swap, gc_result) \
  gc_overload gc_T gc_name(volatile gc_space gc_T* gc_p, gc_T gc_v) { \
    for (gc_Bits gc_guess = 0;;) { \
      const gc_T gc_old = as_##gc_T(gc_guess); \
      const gc_Bits gc_seen = \
          gc_swap((volatile gc_space gc_Bits*)gc_p, gc_guess, as_##gc_Bits(gc_result)); \
      if (gc_seen == gc_guess) return gc_old; \
      gc_guess = gc_seen; \
    } \
  }
#define gc_real_atomics(gc_name, gc_result) \
  gc_swap_loop(gc_name, __global, float, uint, atomic_cmpxchg, gc_result) \
  gc_swap_loop(gc_name, __local, float, uint, atomic_cmpxchg, gc_result) \
  gc_if_wide(gc_if_double(gc_swap_loop(gc_name, __global, double, ulong, atom_cmpxchg, gc_result) \
                          gc_swap_loop(gc_name, __local, double, ulong, atom_cmpxchg, gc_result)))
#define gc_operand(gc_p, gc_v) (__typeof__(*(gc_p) + 0))(gc_v))";

constexpr const char* opencl_compare_exchange = R"(
#define gc_swap(gc_space, gc_T, gc_call) \
  gc_overload gc_T gc_compare_exchange(volatile gc_space gc_T* gc_p, gc_T gc_old, gc_T gc_v) { \
    return gc_call(gc_p, gc_old, gc_v); \
  }
#define gc_swaps(gc_T, gc_call) gc_swap(__global, gc_T, gc_call) gc_swap(__local, gc_T, gc_call)
gc_swaps(int, atomic_cmpxchg) gc_swaps(uint, atomic_cmpxchg)
gc_if_wide(gc_swaps(long, atom_cmpxchg) gc_swaps(ulong, atom_cmpxchg)))";

// gc_Wide is the type that the back end's call takes in place of a signed 64-bit integer.
constexpr const char* cuda_and_hip_atomics = R"(
#define gc_atomic(gc_name, gc_T, gc_Native, gc_call) \
  gc_inline gc_T gc_name(volatile gc_T* gc_p, gc_T gc_v) { \
    return (gc_T)gc_call((gc_Native*)gc_p, (gc_Native)gc_v); \
  }
#define gc_integer_atomics(gc_name, gc_call, gc_Wide) \
  gc_atomic(gc_name, int, int, gc_call) gc_atomic(gc_name, unsigned, unsigned, gc_call) \
  gc_atomic(gc_name, GC_INT64, gc_Wide, gc_call) gc_atomic(gc_name, GC_UINT64, GC_UINT64, gc_call)
#define gc_swap_loop(gc_name, gc_T, gc_Bits, gc_result) \
  gc_inline gc_T gc_name(volatile gc_T* gc_p, gc_T gc_v) { \
    for (gc_Bits gc_guess = 0;;) { \
      const gc_T gc_old = gc_bit_cast<gc_T>(gc_guess); \
      const gc_Bits gc_seen = atomicCAS((gc_Bits*)gc_p, gc_guess, gc_bit_cast<gc_Bits>(gc_result)); \
      if (gc_seen == gc_guess) return gc_old; \
      gc_guess = gc_seen; \
    } \
  }
#define gc_real_atomics(gc_name, gc_result) \
  gc_swap_loop(gc_name, float, unsigned, gc_result) gc_swap_loop(gc_name, double, GC_UINT64, gc_result)
#define gc_operand(gc_p, gc_v) (gc_v))";

constexpr const char* cuda_and_hip_compare_exchange = R"(
#define gc_swap(gc_T, gc_Native) \
  gc_inline gc_T gc_compare_exchange(volatile gc_T* gc_p, gc_T gc_old, gc_T gc_v) { \
    return (gc_T)atomicCAS((gc_Native*)gc_p, (gc_Native)gc_old, (gc_Native)gc_v); \
  }
gc_swap(int, int) gc_swap(unsigned, unsigned) gc_swap(GC_INT64, GC_UINT64) gc_swap(GC_UINT64, GC_UINT64))";

// The hardware adds real numbers itself, except doubles before sm_60.
constexpr const char* cuda_and_hip_real_add = R"(
gc_atomic(gc_atomic_add, float, float, atomicAdd)
#if defined(__CUDACC_RTC__) && __CUDA_ARCH__ < 600
gc_swap_loop(gc_atomic_add, double, GC_UINT64, gc_old + gc_v)
#else
gc_atomic(gc_atomic_add, double, double, atomicAdd)
#endif)";

struct Operation {
  const char* macro;
  const char* opencl;
  const char* cuda;
  const char* real_result;  // Null if only integers have the operation.
};

void add_atomics(Definitions& definitions, bool is_opencl) {
  definitions.push_back({"gc_operand", is_opencl ? opencl_atomics : cuda_and_hip_atomics});
  for (const auto& [macro, opencl, cuda, real_result] :
       {Operation{"GC_ATOMIC_ADD", "add", "atomicAdd, GC_UINT64", "gc_old + gc_v"},
        Operation{"GC_ATOMIC_MIN", "min", "atomicMin, GC_INT64", "fmin(gc_old, gc_v)"},
        Operation{"GC_ATOMIC_MAX", "max", "atomicMax, GC_INT64", "fmax(gc_old, gc_v)"},
        Operation{"GC_ATOMIC_EXCHANGE", "xchg", "atomicExch, GC_UINT64", "gc_v"},
        Operation{"GC_ATOMIC_AND", "and", "atomicAnd, GC_UINT64", nullptr},
        Operation{"GC_ATOMIC_OR", "or", "atomicOr, GC_UINT64", nullptr},
        Operation{"GC_ATOMIC_XOR", "xor", "atomicXor, GC_UINT64", nullptr}}) {
    const std::string function = join({"gc_atomic_", opencl});
    std::string text = join({"#define ", macro, "(gc_p, gc_v) ", function,
                             "(gc_p, gc_operand(gc_p, gc_v))\ngc_integer_atomics(", function, ", ",
                             is_opencl ? join({"atomic_", opencl, ", atom_", opencl}) : cuda, ")"});
    if (!is_opencl && function == "gc_atomic_add") {
      text += cuda_and_hip_real_add;
    } else if (real_result != nullptr) {
      text += join({"\ngc_real_atomics(", function, ", ", real_result, ")"});
    }
    definitions.push_back({macro, text});
  }
  definitions.push_back(
      {"GC_ATOMIC_COMPARE_EXCHANGE",
       join({"#define GC_ATOMIC_COMPARE_EXCHANGE(gc_p, gc_old, gc_v) "
             "gc_compare_exchange(gc_p, gc_operand(gc_p, gc_old), gc_operand(gc_p, gc_v))",
             is_opencl ? opencl_compare_exchange : cuda_and_hip_compare_exchange})});
}

// Each back end gives the size, an item's lane, and a shuffle of 32 bits. NVIDIA's OpenCL has no
// extension for sub-groups, but takes PTX. Without either, each item is a sub-group of its own.
// The back end defines the three macros from the device's extensions.
constexpr const char* opencl_subgroups = R"(
#if defined(gc_khr_shuffles) && __OPENCL_C_VERSION__ >= 200
#define gc_subgroup_size() get_max_sub_group_size()
#define gc_subgroup_lane() get_sub_group_local_id()
#define gc_shuffle_word sub_group_shuffle
#elif defined(gc_intel_shuffles)
#define gc_subgroup_size() get_max_sub_group_size()
#define gc_subgroup_lane() get_sub_group_local_id()
#define gc_shuffle_word intel_sub_group_shuffle
#elif defined(gc_ptx_shuffles)
#define gc_subgroup_size() 32u
gc_overload uint gc_subgroup_lane(void) {
  uint gc_lane;
  __asm__("mov.u32 %0, %%laneid;" : "=r"(gc_lane));
  return gc_lane;
}
gc_overload uint gc_shuffle_word(uint gc_v, uint gc_lane) {
  __asm__ volatile("shfl.sync.idx.b32 %0, %0, %1, 31, -1;" : "+r"(gc_v) : "r"(gc_lane));
  return gc_v;
}
#else
#define gc_subgroup_size() 1u
#define gc_subgroup_lane() 0u
#define gc_shuffle_word(gc_v, gc_lane) (gc_v)
#endif)";

// HIP can run on NVIDIA's compiler too, so this asks for the compiler and not the back end.
constexpr const char* cuda_and_hip_subgroups = R"(
#ifdef __CUDACC_RTC__
#define gc_subgroup_size() 32u
gc_inline unsigned gc_subgroup_lane() {
  unsigned gc_lane;
  asm("mov.u32 %0, %%laneid;" : "=r"(gc_lane));
  return gc_lane;
}
#define gc_shuffle_word(gc_v, gc_lane) __shfl_sync(~0u, gc_v, gc_lane)
#else
#define gc_subgroup_size() ((unsigned)warpSize)
#define gc_subgroup_lane() ((unsigned)__lane_id())
#define gc_shuffle_word(gc_v, gc_lane) __shfl(gc_v, (int)(gc_lane))
#endif)";

// A lane outside the sub-group stands for the item's own.
constexpr const char* shuffles = R"(
gc_overload unsigned gc_shuffle(unsigned gc_v, unsigned gc_lane) {
  return gc_shuffle_word(gc_v, gc_lane < gc_subgroup_size() ? gc_lane : gc_subgroup_lane());
}
gc_overload int gc_shuffle(int gc_v, unsigned gc_lane) { return gc_shuffle((unsigned)gc_v, gc_lane); }
gc_overload GC_UINT64 gc_shuffle(GC_UINT64 gc_v, unsigned gc_lane) {
  const GC_UINT64 gc_high = gc_shuffle((unsigned)(gc_v >> 32), gc_lane);
  return gc_high << 32 | gc_shuffle((unsigned)gc_v, gc_lane);
}
gc_overload GC_INT64 gc_shuffle(GC_INT64 gc_v, unsigned gc_lane) {
  return gc_shuffle((GC_UINT64)gc_v, gc_lane);
}
#ifndef GC_OPENCL
gc_overload long gc_shuffle(long gc_v, unsigned gc_lane) { return gc_shuffle((GC_INT64)gc_v, gc_lane); }
gc_overload unsigned long gc_shuffle(unsigned long gc_v, unsigned gc_lane) {
  return gc_shuffle((GC_UINT64)gc_v, gc_lane);
}
#endif
gc_overload float gc_shuffle(float gc_v, unsigned gc_lane) {
  union { float gc_real; unsigned gc_bits; } gc_u = {gc_v};
  gc_u.gc_bits = gc_shuffle(gc_u.gc_bits, gc_lane);
  return gc_u.gc_real;
}
#if defined(cl_khr_fp64) || !defined(GC_OPENCL)
gc_overload double gc_shuffle(double gc_v, unsigned gc_lane) {
  union { double gc_real; GC_UINT64 gc_bits; } gc_u = {gc_v};
  gc_u.gc_bits = gc_shuffle(gc_u.gc_bits, gc_lane);
  return gc_u.gc_real;
}
#endif)";

void add_subgroups(Definitions& definitions, bool is_opencl) {
  definitions.push_back(
      {"gc_subgroup_size gc_subgroup_lane", is_opencl ? opencl_subgroups : cuda_and_hip_subgroups});
  definitions.push_back({"gc_shuffle", shuffles});
  const auto add = [&](const char* name, const char* rest) {
    definitions.push_back({name, join({"#define ", name, rest})});
  };
  add("GC_SUBGROUP_SIZE", "() gc_subgroup_size()");
  add("GC_SUBGROUP_LANE", "() gc_subgroup_lane()");
  add("GC_SHUFFLE", "(gc_v, gc_lane) gc_shuffle(gc_v, (unsigned)(gc_lane))");
  add("GC_SHUFFLE_UP", "(gc_v, gc_n) gc_shuffle(gc_v, gc_subgroup_lane() - (unsigned)(gc_n))");
  add("GC_SHUFFLE_DOWN", "(gc_v, gc_n) gc_shuffle(gc_v, gc_subgroup_lane() + (unsigned)(gc_n))");
  add("GC_SHUFFLE_XOR", "(gc_v, gc_n) gc_shuffle(gc_v, gc_subgroup_lane() ^ (unsigned)(gc_n))");
}

// On OpenCL, the core prelude makes gc_dynamic a parameter of every kernel.
constexpr const char* opencl_dynamic = R"(
#define GC_SHARED_DYNAMIC(gc_T, gc_name) __local gc_T* const gc_name = (__local gc_T*)gc_dynamic)";

constexpr const char* cuda_and_hip_dynamic = R"(
extern __shared__ uint4 gc_dynamic[];
#define GC_SHARED_DYNAMIC(gc_T, gc_name) gc_T* const gc_name = (gc_T*)gc_dynamic)";

}  // namespace

void add_cooperation(Definitions& definitions, Backend backend) {
  const bool is_opencl = backend == Backend::opencl;
  add_atomics(definitions, is_opencl);
  add_subgroups(definitions, is_opencl);
  definitions.push_back({"GC_SHARED_DYNAMIC", is_opencl ? opencl_dynamic : cuda_and_hip_dynamic});
}

}  // namespace gpushim::compute::detail
