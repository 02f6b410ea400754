/* Calls ten of CUDA's functions. With NAMES, cuGetErrorName is one of them. */
#include <cuda.h>

int main(void) {
  CUdevice device = 0;
  CUcontext context = NULL;
  CUmodule module = NULL;
  CUfunction kernel = NULL;
  CUdeviceptr memory = 0;
  const char* name = "kernel";
  cuInit(0);
  cuDeviceGet(&device, 0);
  cuCtxCreate(&context, NULL, 0, device);
  cuModuleLoadData(&module, name);
  cuModuleGetFunction(&kernel, module, name);
  cuMemAlloc(&memory, sizeof device);
  cuMemcpyHtoD(memory, &device, sizeof device);
  cuLaunchKernel(kernel, 1, 1, 1, 1, 1, 1, 0, NULL, NULL, NULL);
  const CUresult status = cuMemcpyDtoH(&device, memory, sizeof device);
#ifdef NAMES
  return (int)cuGetErrorName(status, &name);
#else
  return (int)status + (int)cuMemFree(memory);
#endif
}
