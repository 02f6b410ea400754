set(programs "")

# add_real_library(SOURCE NAME HEADER OPTION...): a program with a binding, if the header is there.
function(add_real_library source name header)
  if(NOT EXISTS "${header}")
    return()
  endif()
  cmake_path(GET source STEM program)
  gpushim_add_binding(${name}_binding NAME ${name} HEADERS "${header}" ${ARGN})
  # Compiling hundreds of functions that are called once at most.
  target_compile_options(${name}_binding_cxx PRIVATE -O0)
  add_executable(${program} programs/${source})
  target_link_libraries(${program} PRIVATE ${name}_binding gpushim::cuda gpushim::trace)
  target_compile_features(${program} PRIVATE cxx_std_17)
  gpushim_enable_warnings(${program})
  set(programs ${programs} ${program} PARENT_SCOPE)
endfunction()

set(toolkit "${GPUSHIM_SDKS}/nvcc-13.0/nvidia/cu13/include")
add_real_library(with_zlib.c zlib /usr/include/zlib.h LIBRARIES libz.so.1 ON_FAILURE Z_STREAM_ERROR)
add_real_library(with_sqlite.cpp sqlite3 /usr/include/sqlite3.h
  LIBRARIES libsqlite3.so.0 ON_FAILURE SQLITE_ERROR)
add_real_library(with_vulkan.cpp vulkan /usr/include/vulkan/vulkan.h
  LIBRARIES libvulkan.so.1 ON_FAILURE VK_ERROR_INCOMPATIBLE_DRIVER)
add_real_library(with_level_zero.c ze /usr/include/level_zero/loader/ze_loader.h
  LIBRARIES libze_loader.so.1 ON_FAILURE ZE_RESULT_ERROR_DEPENDENCY_UNAVAILABLE)
add_real_library(with_nvml.c nvml "${toolkit}/nvml.h"
  LIBRARIES libnvidia-ml.so.1 ON_FAILURE NVML_ERROR_LIBRARY_NOT_FOUND)
if(EXISTS "${toolkit}")
  add_real_library(with_cublas.c cublas
    "${GPUSHIM_SDKS}/cublas-13.1/targets/x86_64-linux/include/cublas_v2.h"
    LIBRARIES libcublas.so.13 ON_FAILURE CUBLAS_STATUS_NOT_INITIALIZED INCLUDE_DIRECTORIES "${toolkit}")
endif()

set(GPUSHIM_OTHER_LLVM "" CACHE PATH "An LLVM whose libclang must give the same output")
if(EXISTS "${GPUSHIM_OTHER_LLVM}/lib/libclang.so")
  gpushim_add_generator(gpushim-gen-other "${GPUSHIM_OTHER_LLVM}/lib/libclang.so")
  target_include_directories(gpushim-gen-other SYSTEM PRIVATE "${GPUSHIM_OTHER_LLVM}/include")
  target_compile_options(gpushim-gen-other PRIVATE -O0)
  set_target_properties(gpushim-gen-other PROPERTIES EXPORT_COMPILE_COMMANDS OFF)
  list(APPEND programs gpushim-gen-other)
endif()

gpushim_add_tests(bind_tests
  SOURCES adaptation_test.cpp bound.cpp constructs_test.cpp cxx_view_test.cpp failure_test.cpp
    input_test.cpp libclang_test.cpp nothing_lost_test.cpp property_test.cpp random_header.cpp
    real_libraries_test.cpp resources_test.cpp scope_test.cpp
  CROSS LINK probe_support NEEDS gpushim-gen gpushim_runtime ${programs})
