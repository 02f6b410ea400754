/* What the host code that nvcc writes for a kernel calls. No public header declares these. */
#ifndef GPUSHIM_CUDART_KERNEL_CALLS_H
#define GPUSHIM_CUDART_KERNEL_CALLS_H

#include <cuda_runtime_api.h>

#ifdef __cplusplus
extern "C" {
#endif

void** __cudaRegisterFatBinary(void* fat_binary);
void __cudaRegisterFatBinaryEnd(void** module);
void __cudaUnregisterFatBinary(void** module);
char __cudaInitModule(void** module);
void __cudaRegisterFunction(void** module, const char* host_function, char* device_function,
                            const char* name, int thread_limit, uint3* thread, uint3* block,
                            dim3* block_size, dim3* grid_size, int* warp_size);
void __cudaRegisterVar(void** module, char* host_variable, char* device_variable, const char* name,
                       int is_extern, size_t size, int is_constant, int is_global);
void __cudaRegisterManagedVar(void** module, void** host_pointer, char* device_variable,
                              const char* name, int is_extern, size_t size, int is_constant,
                              int is_global);

unsigned __cudaPushCallConfiguration(dim3 grid, dim3 block, size_t shared, cudaStream_t stream);
cudaError_t __cudaPopCallConfiguration(dim3* grid, dim3* block, size_t* shared, void* stream);

#if CUDART_VERSION >= 12090
cudaError_t __cudaGetKernel(cudaKernel_t* kernel, const void* host_function);
cudaError_t __cudaLaunchKernel(cudaKernel_t kernel, dim3 grid, dim3 block, void** args,
                               size_t shared, cudaStream_t stream);
cudaError_t __cudaLaunchKernel_ptsz(cudaKernel_t kernel, dim3 grid, dim3 block, void** args,
                                    size_t shared, cudaStream_t stream);
#endif

#ifdef __cplusplus
}
#endif

#endif
