# Everything that a Windows user links, at /W4 and with warnings as errors. GPUSHIM_GEN names a
# gpushim-gen for the machine that builds.
cmake_minimum_required(VERSION 3.24)
project(gpushim_with_msvc LANGUAGES C CXX)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/bin")
set(CMAKE_ARCHIVE_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/lib")
set(GPUSHIM_WERROR ON CACHE BOOL "")
set(GPUSHIM_BUILD_EXAMPLES ON CACHE BOOL "")
cmake_path(SET root NORMALIZE "${PROJECT_SOURCE_DIR}/../../..")
add_subdirectory("${root}" gpushim)

set(CMAKE_CXX_STANDARD 17)
set(CMAKE_COMPILE_WARNING_AS_ERROR ON)
add_compile_options(/W4)
foreach(example cpu_fallback find_leaks nvrtc_launch out_of_memory pick_backend)
  gpushim_enable_warnings(${example})
endforeach()

# Each header of each binding, as C and as C++, after windows.h and its macros. The samples of host
# code bring the templates into use.
get_directory_property(bindings DIRECTORY "${root}" DEFINITION gpushim_bindings)
foreach(binding IN LISTS bindings)
  set(folder "${root}/generated/${binding}")
  file(GLOB c RELATIVE "${folder}/include" "${folder}/include/gpushim/*.h")
  file(GLOB cpp RELATIVE "${folder}/include" "${folder}/include/gpushim/*.h*")
  file(GLOB_RECURSE vendor_names RELATIVE "${folder}/vendor" "${folder}/vendor/*")
  list(APPEND cpp ${vendor_names})
  foreach(language c cpp)
    list(JOIN ${language} ">\n#include <" names)
    file(CONFIGURE OUTPUT ${binding}.${language} CONTENT "#include <windows.h>\n#include <${names}>\n")
  endforeach()
  get_target_property(api gpushim_${binding} GPUSHIM_API)
  file(GLOB samples "${root}/tests/abi/host/${api}_*.cpp")
  # A sample defines the vendor's functions itself, which /EHc does not allow.
  set_source_files_properties(${samples} PROPERTIES COMPILE_OPTIONS /EHc-)
  add_library(${binding}_headers OBJECT ${binding}.c ${binding}.cpp ${samples})
  target_link_libraries(${binding}_headers PRIVATE gpushim::${binding}_vendor_headers)
  set_target_properties(gpushim_${binding} PROPERTIES EXCLUDE_FROM_ALL OFF)
endforeach()

add_executable(throwing throwing.cpp)
target_link_libraries(throwing PRIVATE gpushim::cuda)

add_executable(values values.cpp values.c)
target_link_libraries(values PRIVATE gpushim::cuda_cxx gpushim::cudart_cxx gpushim::nvml_cxx
  gpushim::nvrtc_cxx gpushim::opencl_cxx)

add_executable(traced traced.cpp)
target_link_libraries(traced PRIVATE gpushim::cuda gpushim::trace)

add_executable(overridden "${root}/tests/runtime/programs/overridden.c")
target_compile_features(overridden PRIVATE c_std_11)
target_link_libraries(overridden PRIVATE gpushim::cuda gpushim::nvjitlink)

gpushim_add_binding(shapes NAME shapes HEADERS shapes.h LIBRARIES shapes.dll ON_FAILURE -1)
add_library(shapes_library SHARED shapes_library.cpp)
set_target_properties(shapes_library PROPERTIES OUTPUT_NAME shapes ARCHIVE_OUTPUT_NAME shapes_import)
add_executable(own own.cpp)
target_link_libraries(own PRIVATE shapes gpushim::trace)

# HIP cannot share a bundle with the CUDA runtime, nor with what uses its types.
get_directory_property(apis DIRECTORY "${root}" DEFINITION gpushim_apis)
list(REMOVE_ITEM apis cudart cublas cublaslt cufft curand cusolver cusparse cudnn nccl cupti)
add_custom_command(OUTPUT bundle/gpushim.cpp bundle/gpushim.h
  COMMAND "${GPUSHIM_GEN}" bundle ${apis} --out bundle DEPENDS "${GPUSHIM_GEN}" gpushim_runtime)
add_executable(bundled "${root}/tests/embed/projects/bundle/main.c" bundle/gpushim.cpp)
target_include_directories(bundled PRIVATE "${PROJECT_BINARY_DIR}/bundle")
target_compile_definitions(bundled PRIVATE GPUSHIM_TRACING)
target_compile_options(bundled PRIVATE /bigobj)
