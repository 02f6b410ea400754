add_executable(steps programs/steps.c)
target_link_libraries(steps PRIVATE gpushim::cuda gpushim::nvrtc gpushim::nvjitlink)

add_library(per_thread_streams OBJECT programs/streams.cpp)
target_compile_definitions(per_thread_streams
  PRIVATE CUDA_API_PER_THREAD_DEFAULT_STREAM HIP_API_PER_THREAD_DEFAULT_STREAM)
target_link_libraries(per_thread_streams PUBLIC gpushim::cuda gpushim::hip)
# Unoptimised, the linker keeps one copy of each inline function for both files.
target_compile_options(per_thread_streams PUBLIC -O0)
target_compile_features(per_thread_streams PUBLIC cxx_std_17)
add_executable(streams programs/streams.cpp)
target_link_libraries(streams PRIVATE per_thread_streams)

foreach(program steps streams per_thread_streams)
  gpushim_enable_warnings(${program})
endforeach()

gpushim_add_tests(runtime_tests SOURCES calls_test.cpp cxx_api_test.cpp search_test.cpp
  LINK ${default_shims} NEEDS steps streams)
gpushim_add_tests(linking_tests SOURCES linking_test.cpp NEEDS ${all_shims})

# The tests compile these themselves. As a target, they get a command line for clang-tidy.
add_library(runtime_programs OBJECT EXCLUDE_FROM_ALL programs/all_seven.c ../support/fake_library.c)
target_link_libraries(runtime_programs PRIVATE ${default_shims})
