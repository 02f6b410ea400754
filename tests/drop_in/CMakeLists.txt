list(TRANSFORM all_shims APPEND _shared OUTPUT_VARIABLE shared_shims)
gpushim_add_tests(drop_in_tests
  SOURCES collisions_test.cpp kernels_test.cpp sdk_test.cpp shared_test.cpp windows_test.cpp
  CROSS LINK probe_support NEEDS gpushim-gen gpushim_tool gpushim_sdk ${all_shims} ${shared_shims})

# The tests build these themselves. As a target, they get a command line for clang-tidy.
file(GLOB_RECURSE sources CONFIGURE_DEPENDS projects/*.c projects/*.cpp)
add_library(drop_in_programs OBJECT EXCLUDE_FROM_ALL ${sources})
target_link_libraries(drop_in_programs PRIVATE ${default_vendor_headers})
