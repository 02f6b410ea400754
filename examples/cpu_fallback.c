/* Squares some numbers on an NVIDIA GPU if there is one, and otherwise on the CPU. */
#include <gpushim/cuda.h>

#include <stdio.h>

enum { count = 4 };

static const char kernel[] =
    ".version 7.0\n.target sm_50\n.address_size 64\n"
    ".entry square(.param .u64 numbers) {\n"
    "  .reg .u32 index, value; .reg .u64 place;\n"
    "  ld.param.u64 place, [numbers]; mov.u32 index, %tid.x; mad.wide.u32 place, index, 4, place;\n"
    "  ld.u32 value, [place]; mul.lo.u32 value, value, value; st.u32 [place], value;\n"
    "}\n";

static CUresult square_on_the_gpu(unsigned* numbers) {
  const size_t size = count * sizeof *numbers;
  CUcontext context = NULL;
  CUmodule module = NULL;
  CUfunction square = NULL;
  CUdeviceptr memory = 0;
  void* arguments[] = {&memory};
  CUresult status = cuInit(0);
  if (status == CUDA_SUCCESS) status = cuCtxCreate(&context, NULL, 0, 0);
  if (status != CUDA_SUCCESS) return status;
  status = cuModuleLoadData(&module, kernel);
  if (status == CUDA_SUCCESS) status = cuModuleGetFunction(&square, module, "square");
  if (status == CUDA_SUCCESS) status = cuMemAlloc(&memory, size);
  if (status == CUDA_SUCCESS) status = cuMemcpyHtoD(memory, numbers, size);
  if (status == CUDA_SUCCESS)
    status = cuLaunchKernel(square, 1, 1, 1, count, 1, 1, 0, NULL, arguments, NULL);
  if (status == CUDA_SUCCESS) status = cuMemcpyDtoH(numbers, memory, size);
  cuCtxDestroy(context);
  return status;
}

int main(void) {
  unsigned numbers[count] = {1, 2, 3, 4};
  const CUresult status = square_on_the_gpu(numbers);
  if (status != CUDA_SUCCESS) {
    /* If the driver did not load, this says what was tried and what to do. */
    fputs(gpushim_error(gpushim_lib_cuda()), stderr);
    for (int index = 0; index < count; ++index) numbers[index] *= numbers[index];
  }
  printf("%s: %u %u %u %u\n", status == CUDA_SUCCESS ? "GPU" : "CPU", numbers[0], numbers[1],
         numbers[2], numbers[3]);
  return 0;
}
