// The built-in types and functions of HIP that the tests' kernels use. Items take turns on one
// thread, so an atomic operation needs no care.
#pragma once

#define TWIN_VECTORS(name, Lane)                                              \
  struct alignas(2 * sizeof(Lane)) name##2 { Lane x, y; };                    \
  struct name##3 { Lane x, y, z; };                                           \
  struct alignas(4 * sizeof(Lane)) name##4 { Lane x, y, z, w; };              \
  inline name##2 make_##name##2(Lane x, Lane y) { return {x, y}; }            \
  inline name##3 make_##name##3(Lane x, Lane y, Lane z) { return {x, y, z}; } \
  inline name##4 make_##name##4(Lane x, Lane y, Lane z, Lane w) { return {x, y, z, w}; }
TWIN_VECTORS(uchar, unsigned char)
TWIN_VECTORS(int, int)
TWIN_VECTORS(uint, unsigned)
TWIN_VECTORS(float, float)
TWIN_VECTORS(double, double)

// The prelude's name for the local memory that a launch sizes. The GPU has 64 KiB.
thread_local uint4 gc_dynamic[4096];

#define TWIN_MATHS(name)                        \
  template <typename... More>                   \
  float name##f(float first, More... more) {    \
    return __builtin_##name##f(first, more...); \
  }                                             \
  template <typename Real, typename... More>    \
  Real name(Real first, More... more) {         \
    return __builtin_##name(first, more...);    \
  }
TWIN_MATHS(atan2)
TWIN_MATHS(cos)
TWIN_MATHS(exp)
TWIN_MATHS(fabs)
TWIN_MATHS(floor)
TWIN_MATHS(fma)
TWIN_MATHS(fmax)
TWIN_MATHS(fmin)
TWIN_MATHS(hypot)
TWIN_MATHS(log)
TWIN_MATHS(pow)
TWIN_MATHS(sin)
TWIN_MATHS(sqrt)
#define __popcll __builtin_popcountll
#define __clzll __builtin_clzll

#define TWIN_ATOMIC(name, result)         \
  template <typename Number>              \
  Number name(Number* at, Number value) { \
    const Number old = *at;               \
    *at = result;                         \
    return old;                           \
  }
TWIN_ATOMIC(atomicAdd, old + value)
TWIN_ATOMIC(atomicMin, value < old ? value : old)
TWIN_ATOMIC(atomicMax, value > old ? value : old)
TWIN_ATOMIC(atomicExch, value)
TWIN_ATOMIC(atomicAnd, (old & value))
TWIN_ATOMIC(atomicOr, old | value)
TWIN_ATOMIC(atomicXor, old ^ value)

template <typename Number>
Number atomicCAS(Number* at, Number expected, Number value) {
  return atomicExch(at, *at == expected ? value : *at);
}

constexpr unsigned warpSize = 32;

inline unsigned twin_position() {
  return threadIdx.x + (blockDim.x * (threadIdx.y + (blockDim.y * threadIdx.z)));
}
inline unsigned __lane_id() { return twin_position() % warpSize; }

// Every item of the group must make the same shuffles.
inline unsigned __shfl(unsigned value, int lane) {
  static unsigned values[1024];
  values[twin_position()] = value;
  __syncthreads();
  value = values[twin_position() - __lane_id() + lane];
  __syncthreads();
  return value;
}
