# This folder is also a project of its own, which builds against an installed gpushim.
cmake_minimum_required(VERSION 3.22)
project(gpushim_examples LANGUAGES C CXX)
if(PROJECT_IS_TOP_LEVEL)
  find_package(gpushim CONFIG REQUIRED)
endif()
set(CMAKE_CXX_STANDARD 17)

add_executable(cpu_fallback cpu_fallback.c)
target_link_libraries(cpu_fallback PRIVATE gpushim::cuda)

add_executable(nvrtc_launch nvrtc_launch.cpp)
target_link_libraries(nvrtc_launch PRIVATE gpushim::cuda_cxx gpushim::nvrtc_cxx)

if(TARGET gpushim::compute)
  add_executable(pick_backend pick_backend.cpp)
  target_link_libraries(pick_backend PRIVATE gpushim::compute)

  add_executable(histogram histogram.cpp)
  target_link_libraries(histogram PRIVATE gpushim::compute)
endif()

add_executable(matrix_product matrix_product.cpp matrix_product_cublas.cpp matrix_product_hipblas.cpp)
target_link_libraries(matrix_product PRIVATE gpushim::cuda_cxx gpushim::cublas_cxx gpushim::hip_cxx
  gpushim::hipblas_cxx)
# Its files cannot be joined into one.
set_target_properties(matrix_product PROPERTIES UNITY_BUILD OFF)

add_executable(out_of_memory out_of_memory.cpp)
target_link_libraries(out_of_memory PRIVATE gpushim::cuda)

add_executable(find_leaks find_leaks.cpp)
target_link_libraries(find_leaks PRIVATE gpushim::opencl)

find_path(ZLIB_HEADERS zlib.h)
if(TARGET gpushim::gen AND ZLIB_HEADERS)
  gpushim_add_binding(zlib_lazy NAME zlib HEADERS "${ZLIB_HEADERS}/zlib.h"
    LIBRARIES libz.so.1 zlib1.dll ON_FAILURE Z_STREAM_ERROR)
  add_executable(own_binding own_binding.c)
  target_link_libraries(own_binding PRIVATE zlib_lazy)
endif()
