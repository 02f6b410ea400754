# The benchmarks compile these themselves. As a target, they get a command line for clang-tidy.
add_library(benchmark_programs OBJECT EXCLUDE_FROM_ALL programs/absent.c programs/all_linked.c
  programs/build.cpp programs/calls.cpp programs/driver.c programs/first_call.c programs/kernels.cpp
  programs/launch.cpp programs/memory.cpp programs/product.c programs/readme.c programs/small_sizes.cpp
  programs/start.c programs/traced.c)
target_link_libraries(benchmark_programs PRIVATE gpushim::cuda_vendor_headers gpushim::nvrtc
  gpushim::nvjitlink gpushim::opencl gpushim::hip gpushim::hiprtc gpushim::comgr gpushim::nvml
  gpushim::cublas gpushim::compute)

# Counts of instructions, system calls and bytes are exact, so those rows are tests too.
find_program(GPUSHIM_PYTHON python3 REQUIRED)
function(add_cost_test row name)
  add_test(NAME "${name}" COMMAND "${GPUSHIM_PYTHON}" -B "${CMAKE_CURRENT_SOURCE_DIR}/run.py" ${row} --check
    --sdks "${GPUSHIM_SDKS}" --with gcc g++ "${CMAKE_ARCHIVE_OUTPUT_DIRECTORY}" ${ARGN})
  set_tests_properties("${name}" PROPERTIES SKIP_RETURN_CODE 4 LABELS cost_tests)
endfunction()

if(GPUSHIM_CLANG)
  set(clang --with "${GPUSHIM_CLANG}" "${GPUSHIM_CLANG}++" "${CMAKE_ARCHIVE_OUTPUT_DIRECTORY}")
endif()
add_cost_test(instructions "a call takes no more instructions than its floor, in each build type" ${clang})
add_cost_test(jump "the shim is a bare jump in a Debug build, on x86-64 and aarch64" ${clang})
add_cost_test(startup "start-up takes no more system calls, constructors or libraries" ${clang})
add_cost_test(size-ceiling "the README's example does not grow past its ceilings")
add_cost_test(generated-ceiling "generated/ does not grow past its ceiling")
add_cost_test(trace-off "a call takes the same instructions with the tracer linked and switched off")
add_cost_test(launch-heap "a launch through the compute layer allocates nothing")
