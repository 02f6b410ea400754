gpushim_add_tests(abi_tests
  SOURCES completeness_test.cpp forwarding_test.cpp host_code_test.cpp libraries_test.cpp
    mixing_test.cpp omitted.cpp probe_test.cpp promises.cpp vendor_names_test.cpp
  CROSS LINK probe_support NEEDS ${all_shims} gpushim_trace gpushim-gen)

# The tests compile these themselves. As a target, they get a command line for clang-tidy.
file(GLOB host_sources CONFIGURE_DEPENDS host/*.c host/*.cpp)
file(GLOB supplements CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/generator/specs/lint*.cpp")
add_library(host_code OBJECT EXCLUDE_FROM_ALL ${host_sources} ${supplements})
target_link_libraries(host_code PRIVATE ${default_vendor_headers})
