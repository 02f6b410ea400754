# The programs that the runtime's tests run as child processes. For a cross target, this folder is
# configured as a project of its own, which builds these programs and every binding.
cmake_minimum_required(VERSION 3.22)
project(gpushim_test_programs LANGUAGES C CXX)
if(PROJECT_IS_TOP_LEVEL)
  if(WIN32)
    set(GPUSHIM_BUILD_TOOLS ON)
    set(GPUSHIM_BUILD_SDK ON)
  endif()
  set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/bin")
  set(CMAKE_ARCHIVE_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/lib")
  add_subdirectory(../../.. gpushim)
endif()
if(TARGET_NAME STREQUAL musl)
  # Only the loader's tests run there, so nothing is built that the programs below do not link.
  add_library(glibc_for_libstdcxx OBJECT glibc_for_libstdcxx.c)
  set_target_properties(glibc_for_libstdcxx PROPERTIES POSITION_INDEPENDENT_CODE ON)
  link_libraries($<$<LINK_LANGUAGE:CXX>:$<TARGET_OBJECTS:glibc_for_libstdcxx>>)
  foreach(untraced cuda12 hip6 hip7)
    target_compile_options(gpushim_${untraced}_cxx PRIVATE -UGPUSHIM_TRACING)
  endforeach()
elseif(PROJECT_IS_TOP_LEVEL)
  add_executable(pick_backend ../../../examples/pick_backend.cpp)
  target_link_libraries(pick_backend PRIVATE gpushim::compute)
  # The tests link every shim themselves, even one that no program here links.
  get_directory_property(shims DIRECTORY ../../.. DEFINITION gpushim_bindings)
  list(TRANSFORM shims PREPEND gpushim_)
  set_target_properties(${shims} PROPERTIES EXCLUDE_FROM_ALL OFF)
  # The larger tracers take long to compile, and are tested natively.
  list(FILTER shims INCLUDE REGEX "blas|solver|sparse|dnn|cupti|hsa|amdsmi|level_zero")
  foreach(untraced IN LISTS shims)
    target_compile_options(${untraced}_cxx PRIVATE -UGPUSHIM_TRACING)
  endforeach()
endif()

# add_program(NAME SOURCE LIBRARY...): a child process for the tests.
function(add_program name source)
  add_executable(${name} ${source})
  target_link_libraries(${name} PRIVATE ${ARGN})
  target_compile_features(${name} PRIVATE cxx_std_17)
  gpushim_enable_warnings(${name})
  set(programs ${programs} ${name} PARENT_SCOPE)
endfunction()

add_program(steps steps.c gpushim::cuda_vendor_headers gpushim::nvrtc_vendor_headers
  gpushim::nvjitlink_vendor_headers gpushim::hip_vendor_headers gpushim::hiprtc_vendor_headers
  gpushim::comgr_vendor_headers)
add_program(older_steps steps.c gpushim::cuda12_vendor_headers gpushim::nvrtc12_vendor_headers
  gpushim::nvjitlink12_vendor_headers gpushim::hip6_vendor_headers
  gpushim::hiprtc6_vendor_headers gpushim::comgr2_vendor_headers)
add_program(lifetime lifetime.cpp gpushim::cuda)

find_package(Threads REQUIRED)
add_program(hazards hazards.cpp gpushim::cuda Threads::Threads)
set_target_properties(hazards PROPERTIES ENABLE_EXPORTS ON)

add_library(per_thread_streams OBJECT streams.cpp)
target_compile_definitions(per_thread_streams
  PRIVATE CUDA_API_PER_THREAD_DEFAULT_STREAM HIP_API_PER_THREAD_DEFAULT_STREAM)
target_link_libraries(per_thread_streams PUBLIC gpushim::cuda gpushim::hip)
# Without optimisation nothing is inlined, so the two files share each inline function of one name.
target_compile_options(per_thread_streams PUBLIC -O0)
target_compile_features(per_thread_streams PUBLIC cxx_std_17)
add_program(streams streams.cpp per_thread_streams)

add_library(plugin MODULE plugin.c)
target_link_libraries(plugin PRIVATE gpushim::cuda)
set_target_properties(plugin PROPERTIES LIBRARY_OUTPUT_DIRECTORY "${CMAKE_RUNTIME_OUTPUT_DIRECTORY}")

add_library(fake_driver SHARED ../../support/fake_library.c)
if(WIN32)
  set_target_properties(fake_driver PROPERTIES PREFIX "" OUTPUT_NAME nvcuda
    RUNTIME_OUTPUT_DIRECTORY "${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/linked")
else()
  set_target_properties(fake_driver PROPERTIES OUTPUT_NAME cuda SOVERSION 1)
endif()
add_program(beside beside.cpp gpushim::cuda_cxx fake_driver)

add_program(idle idle.c)
add_program(traced traced.cpp gpushim::trace gpushim::cuda Threads::Threads)
add_program(overridden overridden.c gpushim::cuda gpushim::nvjitlink gpushim::trace)
if(NOT WIN32)
  add_program(trace_hazards trace_hazards.cpp gpushim::trace gpushim::cuda Threads::Threads)
endif()

add_program(traced_plugin_host traced_plugin_host.cpp Threads::Threads ${CMAKE_DL_LIBS})
add_library(traced_plugin MODULE traced_plugin.c)
target_link_libraries(traced_plugin PRIVATE gpushim::trace gpushim::cuda)
set_target_properties(traced_plugin PROPERTIES
  PREFIX "" LIBRARY_OUTPUT_DIRECTORY "${CMAKE_RUNTIME_OUTPUT_DIRECTORY}")

if(TARGET_NAME STREQUAL musl)
  include(HostPrograms.cmake)
endif()
if(WIN32)
  target_link_options(steps PRIVATE -municode)
  target_link_options(older_steps PRIVATE -municode)
  target_link_options(plugin PRIVATE -static)
  target_link_options(traced_plugin PRIVATE -static)
  include(../../tool/WindowsPrograms.cmake)
endif()
if(NOT PROJECT_IS_TOP_LEVEL)
  set(programs ${programs} PARENT_SCOPE)
endif()
