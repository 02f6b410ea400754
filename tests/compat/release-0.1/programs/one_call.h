/* One call of the API that API_cuda or its like selects, and its code with no library. */
#if defined(API_cuda)
#define CALL cuInit(0)
#define NO_LIBRARY CUDA_ERROR_NO_DEVICE
#define SHIM GPUSHIM_CUDA_SHIM
#elif defined(API_nvrtc)
#define CALL nvrtcCompileProgram(0, 0, 0)
#define NO_LIBRARY NVRTC_ERROR_INTERNAL_ERROR
#define SHIM GPUSHIM_NVRTC_SHIM
#elif defined(API_nvjitlink)
#define CALL nvJitLinkComplete(0)
#define NO_LIBRARY NVJITLINK_ERROR_INTERNAL
#define SHIM GPUSHIM_NVJITLINK_SHIM
#elif defined(API_opencl)
#define CALL clGetPlatformIDs(0, 0, 0)
#define NO_LIBRARY CL_PLATFORM_NOT_FOUND_KHR
#define NO_LIBRARY_NAME "CL_PLATFORM_NOT_FOUND_KHR"
#define NO_LIBRARY_CODE (-1001) /* CL/cl.h alone need not name it. */
#define SHIM GPUSHIM_OPENCL_SHIM
#elif defined(API_hip)
#define CALL hipInit(0)
#define NO_LIBRARY hipErrorNoDevice
#define SHIM GPUSHIM_HIP_SHIM
#elif defined(API_hiprtc)
#define CALL hiprtcCompileProgram(0, 0, 0)
#define NO_LIBRARY HIPRTC_ERROR_INTERNAL_ERROR
#define SHIM GPUSHIM_HIPRTC_SHIM
#elif defined(API_comgr)
#define CALL amd_comgr_get_isa_name(0, 0)
#define NO_LIBRARY AMD_COMGR_STATUS_ERROR
#define SHIM GPUSHIM_COMGR_SHIM
#endif

#ifndef NO_LIBRARY_NAME
#define NO_LIBRARY_NAME STRING(NO_LIBRARY)
#define NO_LIBRARY_CODE NO_LIBRARY
#endif
