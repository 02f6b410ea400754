find_package(Threads REQUIRED)
add_subdirectory(programs)

gpushim_add_tests(runtime_tests
  SOURCES calls_test.cpp cxx_api_test.cpp guard_test.cpp rejection_test.cpp search_test.cpp
    survival_test.cpp trace_test.cpp windows_test.cpp
    trace_hazards_test.cpp
  CROSS
  LINK ${default_shims} nlohmann_json::nlohmann_json NEEDS ${programs} plugin traced_plugin)
# These are a separate program, because one of them loads a driver into the test's own process.
gpushim_add_tests(override_tests SOURCES override_test.cpp LINK ${default_shims} Threads::Threads)
gpushim_add_tests(linking_tests SOURCES linking_test.cpp majors_test.cpp NEEDS ${all_shims})

# The tests compile these themselves. As a target, they get a command line for clang-tidy.
add_library(runtime_programs OBJECT EXCLUDE_FROM_ALL
  programs/all_seven.c programs/both_comgrs.cpp programs/vendor_headers.c)
target_link_libraries(runtime_programs PRIVATE gpushim::cuda_vendor_headers
  gpushim::nvrtc_vendor_headers gpushim::nvjitlink_vendor_headers ${default_shims})
