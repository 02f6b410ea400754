gpushim_add_tests(abi_tests
  SOURCES completeness_test.cpp forwarding_test.cpp host_code_test.cpp mixing_test.cpp
    probe_test.cpp
  CROSS LINK probe_support NEEDS ${all_shims} gpushim_trace)

# The tests compile these themselves. As a target, they get a command line for clang-tidy.
add_library(host_code OBJECT EXCLUDE_FROM_ALL host/comgr.c host/cuda.c host/hip.c host/hip_cxx.cpp
  host/hiprtc.c host/nvjitlink.c host/nvrtc.c host/nvrtc_cxx.cpp host/opencl.c
  "${PROJECT_SOURCE_DIR}/generator/specs/lint.cpp")
list(TRANSFORM default_shims APPEND _vendor_headers OUTPUT_VARIABLE vendor_headers)
target_link_libraries(host_code PRIVATE ${vendor_headers})
