add_executable(compute_tests cache_test.cpp device_test.cpp launch_test.cpp machine.cpp
  memory_test.cpp misuse_test.cpp pool_test.cpp program_test.cpp queue_test.cpp simulation.cpp
  simulation_api.cpp simulation_test.cpp)
target_link_libraries(compute_tests PRIVATE test_support gpushim::compute gpushim::cuda_cxx
  gpushim::nvrtc_cxx gpushim::hip_cxx gpushim::hiprtc_cxx gpushim::opencl_cxx)
gpushim_enable_warnings(compute_tests)
set_target_properties(compute_tests PROPERTIES UNITY_BUILD ON)

# The whole suite runs once for each machine that machine.hpp lists.
function(add_compute_test machine)
  set(name "the compute layer on ${machine}")
  add_test(NAME "${name}" COMMAND ${ARGN} $<TARGET_FILE:compute_tests>)
  set_tests_properties("${name}" PROPERTIES SKIP_RETURN_CODE 4 TIMEOUT 900 LABELS "compute_tests;${machine}"
    ENVIRONMENT GPUSHIM_TEST_MACHINE=${machine}
    # Oclgrind prints these for a faulty kernel, but does not change the exit status.
    FAIL_REGULAR_EXPRESSION "data race|Invalid (read|write)|divergence")
endfunction()

foreach(machine pocl oclgrind simulated-cuda cuda nvidia-opencl hip-on-cuda)
  add_compute_test(${machine})
endforeach()
foreach(machine simulated-hip hip)
  add_compute_test(${machine} "${PROJECT_SOURCE_DIR}/tests/vendor/with-rocm" "${GPUSHIM_SDKS}/rocm-7.2.4")
endforeach()
if(TARGET amdhip64)
  add_dependencies(compute_tests amdhip64 hiprtc)
endif()
