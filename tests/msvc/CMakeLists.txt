gpushim_add_tests(msvc_tests
  SOURCES layout_test.cpp msvc.cpp programs_test.cpp without_msvc_test.cpp
  CROSS LINK probe_support NEEDS gpushim-gen)

# The tests build these themselves. As a target, they get a command line for clang-tidy.
gpushim_add_binding(shapes_binding NAME shapes HEADERS project/shapes.h LIBRARIES libshapes.so.1
  ON_FAILURE -1)
set_target_properties(shapes_binding shapes_binding_cxx PROPERTIES EXCLUDE_FROM_ALL ON)
add_dependencies(msvc_tests shapes_binding_generate)
file(GLOB sources CONFIGURE_DEPENDS project/*.c project/*.cpp)
add_library(msvc_programs OBJECT EXCLUDE_FROM_ALL ${sources})
target_link_libraries(msvc_programs PRIVATE ${default_shims} shapes_binding)
