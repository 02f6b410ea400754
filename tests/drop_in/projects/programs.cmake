add_executable(opencl ../opencl.c)
target_link_libraries(opencl OpenCL::OpenCL)

add_executable(nvidia ../nvidia.c)
# CMake knows nvJitLink as a target only from 3.26 on.
target_link_libraries(nvidia CUDA::cuda_driver CUDA::cudart CUDA::nvrtc CUDA::nvml CUDA::cublas
  $<IF:$<TARGET_EXISTS:CUDA::nvJitLink>,CUDA::nvJitLink,nvJitLink>)

add_executable(rocm ../rocm.cpp)
# hip::host comes with hipFFT.
target_link_libraries(rocm hip::hipfft hiprtc::hiprtc amd_comgr)
