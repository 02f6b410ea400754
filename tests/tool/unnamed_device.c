/* Just enough of each API to pass its smoke check, on one device whose name is empty. The device's
   memory is the host's, and a launch adds the vectors there. Each function leaves out the trailing
   parameters that it does not use, and takes a handle or a flag as a Word. */
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

typedef uintptr_t Word;

#define SUCCEEDS(function) \
  int function(void) { return 0; }
#define GIVES_ONE(function) \
  int function(int* count) { return *count = 1, 0; }
#define ALLOCATES(function) \
  int function(void** memory, size_t size) { return *memory = malloc(size), 0; }
#define COPIES(function) \
  int function(void* to, const void* from, size_t size) { return memcpy(to, from, size), 0; }
#define LAUNCHES(function)                                                                     \
  int function(Word kernel, Word gx, Word gy, Word gz, Word bx, Word by, Word bz, Word shared, \
               Word stream, void** arguments) {                                                \
    (void)kernel, (void)gx, (void)gy, (void)gz, (void)bx, (void)by, (void)bz;                  \
    return (void)shared, (void)stream, add(arguments);                                         \
  }

static int add(void** arguments) {
  const int* a = *(int**)arguments[0];
  const int* b = *(int**)arguments[1];
  int* sum = *(int**)arguments[2];
  for (unsigned index = 0; index < *(unsigned*)arguments[3]; ++index)
    sum[index] = a[index] + b[index];
  return 0;
}

/* The callers clear the buffer for a name, so a function that writes nothing gives an empty one. */
SUCCEEDS(cuDeviceGetName)
SUCCEEDS(cudaGetDeviceProperties)
SUCCEEDS(nvmlDeviceGetName)
SUCCEEDS(hipGetDevicePropertiesR0600)
SUCCEEDS(clGetDeviceInfo)

SUCCEEDS(cuInit)
int cuDriverGetVersion(int* version) { return *version = 13000, 0; }
GIVES_ONE(cuDeviceGetCount)
SUCCEEDS(cuDeviceGet)
SUCCEEDS(cuDevicePrimaryCtxRetain)
SUCCEEDS(cuCtxSetCurrent)
SUCCEEDS(cuModuleLoadData)
SUCCEEDS(cuModuleGetFunction)
ALLOCATES(cuMemAlloc_v2)
COPIES(cuMemcpyHtoD_v2)
COPIES(cuMemcpyDtoH_v2)
LAUNCHES(cuLaunchKernel)

int cudaRuntimeGetVersion(int* version) { return *version = 13000, 0; }
GIVES_ONE(cudaGetDeviceCount)
SUCCEEDS(cudaLibraryLoadData)
SUCCEEDS(cudaLibraryGetKernel)
ALLOCATES(cudaMalloc)
COPIES(cudaMemcpy)
int cudaLaunchKernelExC(Word config, Word kernel, void** arguments) {
  return (void)config, (void)kernel, add(arguments);
}

SUCCEEDS(nvmlInit_v2)
const char* nvmlErrorString(void) { return ""; }
GIVES_ONE(nvmlDeviceGetCount_v2)
SUCCEEDS(nvmlDeviceGetHandleByIndex_v2)
SUCCEEDS(nvmlDeviceGetUUID)
SUCCEEDS(nvmlDeviceGetHandleByUUID)

SUCCEEDS(hipInit)
GIVES_ONE(hipGetDeviceCount)
SUCCEEDS(hipModuleLoadData)
SUCCEEDS(hipModuleGetFunction)
ALLOCATES(hipMalloc)
COPIES(hipMemcpy)
LAUNCHES(hipModuleLaunchKernel)

static const char code[] = "\177ELF add";
SUCCEEDS(hiprtcVersion)
SUCCEEDS(hiprtcCreateProgram)
SUCCEEDS(hiprtcCompileProgram)
int hiprtcGetCodeSize(Word program, size_t* size) { return (void)program, *size = sizeof code, 0; }
int hiprtcGetCode(Word program, char* to) {
  return (void)program, memcpy(to, code, sizeof code), 0;
}

/* A buffer is the host's vector itself, so there is nothing to read back. */
static Word values[4];
int clGetPlatformIDs(Word size, Word platforms, int* count) {
  if (count != NULL) *count = 1;
  return (void)size, (void)platforms, 0;
}
int clGetDeviceIDs(Word platform, Word type, Word size, Word devices, int* count) {
  return (void)platform, (void)type, clGetPlatformIDs(size, devices, count);
}
SUCCEEDS(clCreateContext)
SUCCEEDS(clCreateCommandQueue)
SUCCEEDS(clCreateProgramWithSource)
SUCCEEDS(clBuildProgram)
SUCCEEDS(clCreateKernel)
void* clCreateBuffer(Word context, Word flags, Word size, void* host) {
  return (void)context, (void)flags, (void)size, host;
}
int clSetKernelArg(Word kernel, unsigned position, size_t size, const void* value) {
  return (void)kernel, memcpy(&values[position], value, size), 0;
}
int clEnqueueNDRangeKernel(void) {
  return add((void*[]){&values[0], &values[1], &values[2], &values[3]});
}
SUCCEEDS(clEnqueueReadBuffer)
