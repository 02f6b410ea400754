gpushim_add_tests(cross_vendor_tests SOURCES wheels_test.cpp CROSS)

# The tests compile this themselves. As a target, it gets a command line for clang-tidy.
add_library(cross_vendor_programs OBJECT EXCLUDE_FROM_ALL compile_and_link.c)
target_link_libraries(cross_vendor_programs PRIVATE gpushim::nvrtc gpushim::nvjitlink)
