add_executable(compute_tests argument_test.cpp binary_test.cpp cache_test.cpp cooperation_test.cpp
  device_test.cpp dialect_test.cpp hip_test.cpp launch_test.cpp library_test.cpp machine.cpp
  memory_test.cpp misuse_test.cpp pool_test.cpp program_test.cpp queue_test.cpp release_test.cpp
  simulation.cpp simulation_api.cpp simulation_test.cpp split_test.cpp view_test.cpp)
target_link_libraries(compute_tests PRIVATE test_support gpushim::compute gpushim::cuda_cxx
  gpushim::nvrtc_cxx gpushim::hip_cxx gpushim::hiprtc_cxx gpushim::opencl_cxx)
gpushim_enable_warnings(compute_tests)
set_target_properties(compute_tests PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 11)

# The suite runs once for each machine that machine.hpp lists.
function(add_compute_test machine)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "TESTS" "LAUNCHER")
  set(name "the compute layer on ${machine}")
  add_test(NAME "${name}" COMMAND ${arg_LAUNCHER} $<TARGET_FILE:compute_tests> ${arg_TESTS})
  set_tests_properties("${name}" PROPERTIES SKIP_RETURN_CODE 4 TIMEOUT 900 LABELS "compute_tests;${machine}"
    ENVIRONMENT GPUSHIM_TEST_MACHINE=${machine}
    # These are long, so they start first and leave no core idle at the end.
    COST 1
    # Oclgrind prints these for a faulty kernel, but does not change the exit status.
    FAIL_REGULAR_EXPRESSION "data race|Invalid (read|write)|divergence")
endfunction()

foreach(machine pocl oclgrind simulated-cuda cuda nvidia-opencl hip-on-cuda)
  add_compute_test(${machine})
endforeach()
add_compute_test(intel LAUNCHER ${with_intel})
add_compute_test(hip LAUNCHER ${with_rocm})
add_compute_test(simulated-hip TESTS [simulated-hip] LAUNCHER ${with_rocm})
add_compute_test(amd-model LAUNCHER ${with_model})
foreach(library amdhip64 hiprtc amd_model)
  if(TARGET ${library})
    add_dependencies(compute_tests ${library})
  endif()
endforeach()
