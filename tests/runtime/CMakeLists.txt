# add_program(NAME SOURCE LIBRARY...): a child process for the tests.
function(add_program name source)
  add_executable(${name} programs/${source})
  target_link_libraries(${name} PRIVATE ${ARGN})
  target_compile_features(${name} PRIVATE cxx_std_17)
  gpushim_enable_warnings(${name})
  set(programs ${programs} ${name} PARENT_SCOPE)
endfunction()

add_program(steps steps.c gpushim::cuda_vendor_headers gpushim::nvrtc_vendor_headers
  gpushim::nvjitlink_vendor_headers gpushim::hip_vendor_headers)
add_program(older_steps steps.c gpushim::cuda12_vendor_headers gpushim::nvrtc12_vendor_headers
  gpushim::nvjitlink12_vendor_headers gpushim::hip6_vendor_headers)
add_program(lifetime lifetime.cpp gpushim::cuda)

find_package(Threads REQUIRED)
add_program(hazards hazards.cpp gpushim::cuda Threads::Threads)
set_target_properties(hazards PROPERTIES ENABLE_EXPORTS ON)

add_library(per_thread_streams OBJECT programs/streams.cpp)
target_compile_definitions(per_thread_streams
  PRIVATE CUDA_API_PER_THREAD_DEFAULT_STREAM HIP_API_PER_THREAD_DEFAULT_STREAM)
target_link_libraries(per_thread_streams PUBLIC gpushim::cuda gpushim::hip)
# Unoptimised, the linker keeps one copy of each inline function for both files.
target_compile_options(per_thread_streams PUBLIC -O0)
target_compile_features(per_thread_streams PUBLIC cxx_std_17)
add_program(streams streams.cpp per_thread_streams)

add_library(plugin MODULE programs/plugin.c)
target_link_libraries(plugin PRIVATE gpushim::cuda)
set_target_properties(plugin PROPERTIES LIBRARY_OUTPUT_DIRECTORY "${CMAKE_RUNTIME_OUTPUT_DIRECTORY}")

add_library(fake_driver SHARED ../support/fake_library.c)
set_target_properties(fake_driver PROPERTIES OUTPUT_NAME cuda SOVERSION 1)
add_program(beside beside.cpp gpushim::cuda_cxx fake_driver)

gpushim_add_tests(runtime_tests
  SOURCES calls_test.cpp cxx_api_test.cpp guard_test.cpp rejection_test.cpp search_test.cpp
    survival_test.cpp
  LINK ${default_shims} NEEDS ${programs} plugin)
gpushim_add_tests(linking_tests SOURCES linking_test.cpp majors_test.cpp NEEDS ${all_shims})

# The tests compile these themselves. As a target, they get a command line for clang-tidy.
add_library(runtime_programs OBJECT EXCLUDE_FROM_ALL
  programs/all_seven.c programs/both_comgrs.cpp programs/vendor_headers.c)
target_link_libraries(runtime_programs PRIVATE gpushim::cuda_vendor_headers
  gpushim::nvrtc_vendor_headers gpushim::nvjitlink_vendor_headers ${default_shims})
