/* Libraries that do the work of their smoke checks on the host, in the manner of unnamed_device.c.
   With WRONG_ANSWER set, each spoils its answer. */
#include <complex.h>
#include <math.h>

#include "unnamed_device.c" /* NOLINT(bugprone-suspicious-include) */

#define UNUSED __attribute__((unused))
#define SKIPPED(name) Word name UNUSED

static int is_wrong(void) { return getenv("WRONG_ANSWER") != NULL; }

SUCCEEDS(cuMemFree_v2)
SUCCEEDS(hipFree)

/* These are right for zero and for the normal numbers that fit. */
static float from_half(uint16_t bits) {
  const float size =
      bits & 0x7fff ? ldexpf((float)(1024 + (bits & 1023)), (bits >> 10 & 31) - 25) : 0;
  return bits >> 15 ? -size : size;
}
static uint16_t to_half(float number) {
  int exponent = 0;
  const int digits = (int)(frexpf(fabsf(number), &exponent) * 2048);
  return number == 0 ? 0 : (number < 0) << 15 | (exponent + 14) << 10 | (digits - 1024);
}

#define GEMM(function, Number, read, write)                                                      \
  int function(SKIPPED(handle), SKIPPED(a_form), SKIPPED(b_form), int m, int n, int k,           \
               const Number alpha[], const Number a[], int a_rows, const Number b[], int b_rows, \
               SKIPPED(beta), Number c[], int c_rows) {                                          \
    for (int index = 0; index < m * n; ++index) {                                                \
      float sum = index == 5 && is_wrong() ? 1.0F : 0.0F;                                        \
      for (int step = 0; step < k; ++step)                                                       \
        sum += read(a[step * a_rows + index % m]) * read(b[index / m * b_rows + step]);          \
      c[index / m * c_rows + index % m] = write(read(*alpha) * sum);                             \
    }                                                                                            \
    return 0;                                                                                    \
  }

int cublasGetProperty(int which, int* value) { return *value = which == 0 ? 13 : 0, 0; }
SUCCEEDS(cublasCreate_v2)
SUCCEEDS(cublasDestroy_v2)
GEMM(cublasSgemm_v2, float, +, +)
GEMM(cublasHgemm, uint16_t, from_half, to_half)

SUCCEEDS(hipblasCreate)
SUCCEEDS(hipblasDestroy)
SUCCEEDS(hipblasSetWorkspace)
GEMM(hipblasSgemm, float, +, +)
GEMM(hipblasHgemm, uint16_t, from_half, to_half)

/* A plan is its length, and the direction is the sign of the exponent. */
SUCCEEDS(hipfftGetProperty)
int hipfftPlan1d(Word* plan, int length) { return *plan = length, 0; }
int hipfftExecC2C(Word length, const float complex* in, float complex* out, int direction) {
  float complex* sums = calloc(length, sizeof *sums);
  for (Word to = 0; to < length; ++to) {
    for (Word from = 0; from < length; ++from)
      sums[to] +=
          in[from] * cexp(2 * acos(-1) * direction * I * (double)(from * to) / (double)length);
  }
  if (is_wrong()) sums[5] += 1;
  memcpy(out, sums, length * sizeof *sums);
  return free(sums), 0;
}

static float factor;
int ncclGetVersion(int* version) { return *version = 22700, 0; }
SUCCEEDS(ncclCommInitRank)
SUCCEEDS(ncclCommInitAll)
SUCCEEDS(ncclCommDestroy)
int ncclRedOpCreatePreMulSum(SKIPPED(operation), const float* scalar) {
  return factor = *scalar, 0;
}
int ncclAllReduce(const float* in, float* out, size_t count) {
  for (size_t index = 0; index < count; ++index) out[index] = in[index] * (is_wrong() ? 1 : factor);
  return 0;
}

/* Each list has one item, and each handle is null. */
SUCCEEDS(amdsmi_init)
SUCCEEDS(amdsmi_get_lib_version)
GIVES_ONE(amdsmi_get_socket_handles)
int amdsmi_get_processor_handles(SKIPPED(socket), int* count) { return *count = 1, 0; }
SUCCEEDS(amdsmi_get_gpu_asic_info)
SUCCEEDS(amdsmi_get_gpu_device_bdf)
int amdsmi_get_processor_handle_from_bdf(SKIPPED(address), Word* gpu) {
  return *gpu = is_wrong(), 0;
}

SUCCEEDS(zeInit)
GIVES_ONE(zeDriverGet)
int zeDeviceGet(SKIPPED(driver), int* count) { return *count = 1, 0; }
SUCCEEDS(zeDeviceGetProperties)
SUCCEEDS(zeContextCreate)
SUCCEEDS(zeCommandListCreateImmediate)
int zeMemAllocDevice(SKIPPED(context), SKIPPED(kind), size_t size, SKIPPED(alignment),
                     SKIPPED(device), void** memory) {
  return *memory = calloc(size, 1), 0;
}
int zeCommandListAppendMemoryCopy(SKIPPED(list), void* to, const void* from, size_t size) {
  return memcpy(to, from, is_wrong() ? size / 2 : size), 0;
}
