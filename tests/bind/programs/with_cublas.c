/* Multiplies two matrices with cuBLAS, and counts the entries that equal the CPU's. */
#include <gpushim/cublas.h>
#include <gpushim/cuda.h>

#include <stdio.h>

enum { rows = 37, columns = 23, inner = 51 };
static float left[inner][rows];
static float right[columns][inner];
static float product[columns][rows];

static float* on_device(const void* values, size_t size) {
  CUdeviceptr memory = 0;
  cuMemAlloc(&memory, size);
  cuMemcpyHtoD(memory, values, size);
  return (float*)memory; /* NOLINT(performance-no-int-to-ptr) */
}

int main(void) {
  CUcontext context = NULL;
  cublasHandle_t handle = NULL;
  cuInit(0);
  cuCtxCreate(&context, NULL, 0, 0);
  const cublasStatus_t status = cublasCreate(&handle);
  if (status != CUBLAS_STATUS_SUCCESS) {
    printf("no cuBLAS: %d\n", status);
    return 0;
  }
  /* Small whole numbers, so that every sum is exact. */
  for (int k = 0; k < inner; ++k) {
    for (int row = 0; row < rows; ++row) left[k][row] = (float)((k + 3 * row) % 7 - 2);
    for (int column = 0; column < columns; ++column)
      right[column][k] = (float)((2 * k + column) % 5);
  }
  const float one = 1;
  const float zero = 0;
  float* result = on_device(product, sizeof product);
  cublasSgemm(handle, CUBLAS_OP_N, CUBLAS_OP_N, rows, columns, inner, &one,
              on_device(left, sizeof left), rows, on_device(right, sizeof right), inner, &zero,
              result, rows);
  cublasGetMatrix(rows, columns, sizeof(float), result, rows, product, rows);
  int equal = 0;
  for (int index = 0; index < rows * columns; ++index) {
    float sum = 0;
    for (int k = 0; k < inner; ++k) sum += left[k][index % rows] * right[index / rows][k];
    equal += sum == product[index / rows][index % rows];
  }
  printf("%d of %d\n", equal, rows * columns);
  return cublasDestroy(handle);
}
