/* What the host code that clang writes for a kernel calls, and no public header declares. */
#ifndef GPUSHIM_HIP_KERNEL_CALLS_H
#define GPUSHIM_HIP_KERNEL_CALLS_H

#include <hip/hip_runtime_api.h>

#ifdef __cplusplus
extern "C" {
#endif

void** __hipRegisterFatBinary(const void* fat_binary);
void __hipUnregisterFatBinary(void** module);
void __hipRegisterFunction(void** module, const void* host_function, char* device_function,
                           const char* name, unsigned thread_limit, void* thread, void* block,
                           dim3* block_size, dim3* grid_size, int* warp_size);
void __hipRegisterVar(void** module, void* variable, char* host_name, char* device_name,
                      int is_extern, size_t size, int is_constant, int is_global);
void __hipRegisterManagedVar(void* module, void** host_pointer, void* initial_value,
                             const char* name, size_t size, unsigned alignment);
void __hipRegisterSurface(void** module, void* variable, char* host_name, char* device_name,
                          int type, int is_extern);
void __hipRegisterTexture(void** module, void* variable, char* host_name, char* device_name,
                          int type, int is_normalized, int is_extern);

#ifdef __cplusplus
}
#endif

#endif
