find_package(Threads REQUIRED)
add_subdirectory(programs)

gpushim_add_tests(runtime_tests
  SOURCES calls_test.cpp cxx_api_test.cpp guard_test.cpp musl_test.cpp rejection_test.cpp
    search_test.cpp survival_test.cpp system_search_test.cpp trace_hazards_test.cpp trace_test.cpp
    vendor_traps_test.cpp windows_test.cpp
  CROSS
  LINK gpushim::comgr gpushim::cuda gpushim::hip gpushim::hiprtc gpushim::nvjitlink gpushim::nvrtc
    gpushim::opencl nlohmann_json::nlohmann_json
  NEEDS ${programs} plugin traced_plugin)
# These are a separate program, because one of them loads a driver into the test's own process.
gpushim_add_tests(override_tests SOURCES override_test.cpp
  LINK gpushim::cuda gpushim::hip gpushim::opencl Threads::Threads)
gpushim_add_tests(linking_tests SOURCES linking_test.cpp majors_test.cpp NEEDS ${all_shims} gpushim_trace)

gpushim_add_tests(toolkit_tests SOURCES toolkit_test.cpp NEEDS toolkit)
add_program(toolkit programs/toolkit.c gpushim::cublas gpushim::cudnn gpushim::cufft gpushim::cusparse)

# These replace malloc, preload a library or run Python, which the sanitizers do not allow.
gpushim_add_tests(host_tests SOURCES environments_test.cpp guest_test.cpp shortage_test.cpp CROSS
  LINK gpushim::runtime
  NEEDS extension_module guest joining_plugin open_and_close shortages steps gpushim-gen)
include(programs/HostPrograms.cmake)
add_module(extension_module programs/extension_module.c gpushim::nvrtc)

# These also run for musl: the tests that are tagged [musl], and the rest of runtime_tests except
# the slow ones and those that call the API in the test's own process.
set(for_musl TEST_SUFFIX " (musl)"
  PROPERTIES SKIP_RETURN_CODE 4 TIMEOUT 900 LABELS musl ENVIRONMENT GPUSHIM_TEST_TARGET=musl)
catch_discover_tests(runtime_tests TEST_SPEC "~[.]~[slow]~[#cxx_api_test],[musl]" ${for_musl})
catch_discover_tests(host_tests TEST_SPEC "[musl]" ${for_musl})

# The tests compile these themselves. As a target, they get a command line for clang-tidy.
add_library(runtime_programs OBJECT EXCLUDE_FROM_ALL
  programs/all_seven.c programs/both_comgrs.cpp programs/cudart_streams.cpp
  programs/glibc_for_libstdcxx.c programs/hook.c programs/vendor_headers.c)
target_link_libraries(runtime_programs PRIVATE gpushim::cuda_vendor_headers
  gpushim::nvrtc_vendor_headers gpushim::nvjitlink_vendor_headers
  gpushim::comgr gpushim::cudart gpushim::hip gpushim::hiprtc gpushim::opencl)
