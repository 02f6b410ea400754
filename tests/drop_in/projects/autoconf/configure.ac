AC_INIT([unchanged], [1])
AC_PROG_CC
AC_PROG_CXX

m4_define([NEED], [
  AC_CHECK_HEADER([$1], [], [AC_MSG_ERROR([no $1])])
  AC_CHECK_LIB([$2], [$3], [], [AC_MSG_ERROR([no $3])])])

# A check links the function's plain name, without the header that would make it a newer revision.
NEED([CL/cl.h], [OpenCL], [clGetPlatformIDs])
NEED([cuda.h], [cuda], [cuMemAlloc])
NEED([cuda_runtime.h], [cudart], [cudaGetDeviceProperties])
NEED([nvrtc.h], [nvrtc], [nvrtcCreateProgram])
NEED([nvJitLink.h], [nvJitLink], [nvJitLinkCreate])
NEED([nvml.h], [nvidia-ml], [nvmlInit])
NEED([cublas_v2.h], [cublas], [cublasCreate_v2])
NEED([hip/hip_runtime_api.h], [amdhip64], [hipMalloc])
NEED([hip/hiprtc.h], [hiprtc], [hiprtcVersion])
NEED([amd_comgr/amd_comgr.h], [amd_comgr], [amd_comgr_get_version])
NEED([hipfft/hipfft.h], [hipfft], [hipfftCreate])

AC_CONFIG_FILES([Makefile])
AC_OUTPUT
