# What the vendors call each API's library. The file that includes this one defines the function.
#
#   gpushim_vendor_library(API LIBRARY name [PKG_CONFIG name...] [PACKAGE name TARGETS name...]
#                          [DEFINITIONS macro...] [ALSO api...])
#
# PACKAGE is what find_package takes. A pkg-config name may hold <version>. ALSO names the other
# APIs whose functions programs expect from the library.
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
