gpushim_add_tests(embed_tests
  SOURCES bundle_test.cpp examples_test.cpp install_test.cpp source_test.cpp
  CROSS LINK probe_support NEEDS gpushim-gen gpushim_tool ${all_shims})

foreach(example cpu_fallback find_leaks histogram matrix_product nvrtc_launch out_of_memory own_binding pick_backend)
  if(TARGET ${example})
    gpushim_enable_warnings(${example})
    add_dependencies(embed_tests ${example})
  endif()
endforeach()

# The tests build these themselves. As a target, they get a command line for clang-tidy.
gpushim_add_binding(counter_binding NAME counter HEADERS projects/own_binding/counter.h
  LIBRARIES libcounter.so.1 ON_FAILURE -1)
set(bundle "${CMAKE_CURRENT_BINARY_DIR}/bundle")
add_custom_command(OUTPUT "${bundle}/gpushim.h" COMMAND gpushim-gen bundle cuda nvrtc --out "${bundle}")
add_custom_target(consumer_bundle ALL DEPENDS "${bundle}/gpushim.h")
add_library(consumer_programs OBJECT EXCLUDE_FROM_ALL projects/bundle/main.c projects/drop_in/driver.c
  projects/drop_in/opencl.cpp projects/main.c projects/main.cpp projects/own_binding/main.c projects/plain.c)
target_include_directories(consumer_programs PRIVATE "${bundle}")
target_link_libraries(consumer_programs PRIVATE gpushim::cuda_vendor_headers counter_binding)
