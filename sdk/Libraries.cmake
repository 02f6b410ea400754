# What the vendors call each API's library. The file that includes this one defines the function.
#
#   gpushim_vendor_library(API LIBRARY name [PKG_CONFIG name... [BY_RELEASE]] [ALSO api...]
#                          [PACKAGE name TARGETS name... [LINKS target...] [DEFINITIONS macro...] [CAPITALS]])
#
# PACKAGE is what find_package takes. Its TARGETS bring those in LINKS, and with CAPITALS it sets
# variables such as HIPFFT_LIBRARIES too. A pkg-config name may hold <version>, and BY_RELEASE gives
# it the SDK's version in place of the API's. ALSO names the other APIs whose functions programs
# expect from the library. An API's row comes after those of the APIs whose headers it uses.
gpushim_vendor_library(cuda LIBRARY cuda PKG_CONFIG cuda cuda-<version>
  PACKAGE CUDAToolkit TARGETS CUDA::cuda_driver)
gpushim_vendor_library(cudart LIBRARY cudart PKG_CONFIG cudart cudart-<version>
  PACKAGE CUDAToolkit TARGETS CUDA::cudart CUDA::cudart_static)
gpushim_vendor_library(nvrtc LIBRARY nvrtc PKG_CONFIG nvrtc nvrtc-<version>
  PACKAGE CUDAToolkit TARGETS CUDA::nvrtc)
gpushim_vendor_library(nvjitlink LIBRARY nvJitLink PKG_CONFIG nvjitlink nvjitlink-<version>
  PACKAGE CUDAToolkit TARGETS CUDA::nvJitLink)
set(gpushim_nvml_library nvidia-ml)
if(WIN32)
  set(gpushim_nvml_library nvml)
endif()
gpushim_vendor_library(nvml LIBRARY ${gpushim_nvml_library} PKG_CONFIG nvidia-ml nvidia-ml-<version>
  PACKAGE CUDAToolkit TARGETS CUDA::nvml)
gpushim_vendor_library(opencl LIBRARY OpenCL PKG_CONFIG OpenCL
  PACKAGE OpenCL TARGETS OpenCL::OpenCL)
# Until ROCm 7, this library had hipRTC's functions too.
gpushim_vendor_library(hip LIBRARY amdhip64 ALSO hiprtc
  PACKAGE hip TARGETS hip::host hip::amdhip64 DEFINITIONS __HIP_PLATFORM_AMD__=1)
gpushim_vendor_library(hiprtc LIBRARY hiprtc PACKAGE hiprtc TARGETS hiprtc::hiprtc)
gpushim_vendor_library(comgr LIBRARY amd_comgr PACKAGE amd_comgr TARGETS amd_comgr)

gpushim_vendor_library(cublas LIBRARY cublas PKG_CONFIG cublas cublas-<version>
  PACKAGE CUDAToolkit TARGETS CUDA::cublas CUDA::cublas_static LINKS CUDA::cublasLt)
gpushim_vendor_library(cublaslt LIBRARY cublasLt
  PACKAGE CUDAToolkit TARGETS CUDA::cublasLt CUDA::cublasLt_static)
gpushim_vendor_library(cufft LIBRARY cufft PKG_CONFIG cufft cufft-<version>
  PACKAGE CUDAToolkit TARGETS CUDA::cufft CUDA::cufft_static CUDA::cufft_static_nocallback)
gpushim_vendor_library(curand LIBRARY curand PKG_CONFIG curand curand-<version>
  PACKAGE CUDAToolkit TARGETS CUDA::curand CUDA::curand_static)
gpushim_vendor_library(cusparse LIBRARY cusparse PKG_CONFIG cusparse cusparse-<version>
  PACKAGE CUDAToolkit TARGETS CUDA::cusparse CUDA::cusparse_static LINKS CUDA::nvJitLink)
gpushim_vendor_library(cusolver LIBRARY cusolver PKG_CONFIG cusolver cusolver-<version>
  PACKAGE CUDAToolkit TARGETS CUDA::cusolver CUDA::cusolver_static LINKS CUDA::cublas CUDA::cusparse)
gpushim_vendor_library(cupti LIBRARY cupti PACKAGE CUDAToolkit TARGETS CUDA::cupti CUDA::cupti_static)
gpushim_vendor_library(nvfatbin LIBRARY nvfatbin PKG_CONFIG nvfatbin nvfatbin-<version>
  PACKAGE CUDAToolkit TARGETS CUDA::nvfatbin CUDA::nvfatbin_static)
gpushim_vendor_library(nvvm LIBRARY nvvm PACKAGE CUDAToolkit)
gpushim_vendor_library(cudnn LIBRARY cudnn)
gpushim_vendor_library(hipblas LIBRARY hipblas PACKAGE hipblas TARGETS roc::hipblas LINKS hip::host CAPITALS)
gpushim_vendor_library(hipfft LIBRARY hipfft PACKAGE hipfft TARGETS hip::hipfft LINKS hip::host CAPITALS)
gpushim_vendor_library(level_zero LIBRARY ze_loader PKG_CONFIG libze_loader level-zero BY_RELEASE)

# These have no library for Windows, where a project that found one would turn on code for Linux.
if(NOT WIN32)
  gpushim_vendor_library(cufile LIBRARY cufile PKG_CONFIG cufile cufile-<version>
    PACKAGE CUDAToolkit TARGETS CUDA::cuFile CUDA::cuFile_static)
  gpushim_vendor_library(nccl LIBRARY nccl PKG_CONFIG nccl)
  gpushim_vendor_library(rccl LIBRARY rccl PACKAGE rccl TARGETS roc::rccl LINKS hip::host CAPITALS)
  gpushim_vendor_library(hsa LIBRARY hsa-runtime64 PACKAGE hsa-runtime64 TARGETS hsa-runtime64::hsa-runtime64)
  gpushim_vendor_library(amdsmi LIBRARY amd_smi PACKAGE amd_smi TARGETS amd_smi CAPITALS)
endif()
