/* A driver-API program as NVIDIA's SDK would have it written. */
#include <cuda.h>
#include <stdio.h>

int main(void) {
  CUdevice device = 0;
  CUcontext context = NULL;
  CUdeviceptr memory = 0;
  unsigned value = 0;
  const CUresult status = cuInit(0);
  if (status != CUDA_SUCCESS) {
    printf("cuInit %d\n", status);
    return 0;
  }
  cuDeviceGet(&device, 0);
  cuDevicePrimaryCtxRetain(&context, device);
  cuCtxSetCurrent(context);
  cuMemAlloc(&memory, sizeof value);
  cuMemsetD32(memory, 42, 1);
  cuMemcpyDtoH(&value, memory, sizeof value);
  printf("device %u\n", value);
  return 0;
}
