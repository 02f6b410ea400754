/* Multiplies small matrices on the GPU, and prints the nanoseconds a product of each round:
   directly, and then through the shim. The shim's symbol is renamed, so that cuBLAS can be linked
   directly too. */
#include <gpushim/cublas.h>
#include <gpushim/cudart.h>

#include <stdio.h>

#include "clock.h"

enum { side = 32, elements = side * side, products = 200, rounds = 300 };

__typeof__(cublasSgemm_v2) shim_cublasSgemm_v2;

static cublasHandle_t handle;
static float* factor;
static float* result;

/* NOLINTBEGIN(bugprone-macro-parentheses): a function's name. */
#define LOOP(name, multiply)                                                                    \
  __attribute__((noinline, aligned(256))) static int name(void) {                               \
    const float one = 1;                                                                        \
    const float zero = 0;                                                                       \
    int failed = 0;                                                                             \
    for (int count = 0; count < products; ++count)                                              \
      failed |= (int)multiply(handle, CUBLAS_OP_N, CUBLAS_OP_N, side, side, side, &one, factor, \
                              side, factor, side, &zero, result, side);                         \
    return failed | (int)cudaDeviceSynchronize();                                               \
  }
/* NOLINTEND(bugprone-macro-parentheses) */

LOOP(direct, cublasSgemm_v2)
LOOP(shim, shim_cublasSgemm_v2)

static int fail(const char* message) {
  (void)fputs(message, stderr);
  return 1;
}

int main(void) {
  int (*const loops[])(void) = {direct, shim};
  float host[elements];
  for (int index = 0; index < elements; ++index) host[index] = 2;
  if (cublasCreate(&handle) || cudaMalloc((void**)&factor, sizeof host) ||
      cudaMalloc((void**)&result, sizeof host) ||
      cudaMemcpy(factor, host, sizeof host, cudaMemcpyHostToDevice))
    return fail("cuBLAS cannot use a GPU");
  for (int way = 0; way < 2; ++way) {
    if (cudaMemset(result, 0, sizeof host) || loops[way]() ||
        cudaMemcpy(host, result, sizeof host, cudaMemcpyDeviceToHost) ||
        host[elements - 1] != 4 * side)
      return fail("the product is wrong");
  }
  for (int round = 0; round < rounds; ++round) {
    /* Each takes its turn at going first. */
    double times[2];
    for (int step = 0; step < 2; ++step) {
      const int way = (round + step) % 2;
      const double start = nanoseconds();
      if (loops[way]()) return fail("a product failed");
      times[way] = (nanoseconds() - start) / products;
    }
    printf("%.1f %.1f\n", times[0], times[1]);
  }
  return 0;
}
