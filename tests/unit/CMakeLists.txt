# Parts of the runtime, called directly.
gpushim_add_tests(unit_tests
  SOURCES exports_test.cpp lists_test.cpp messages_test.cpp symbols_test.cpp text_test.cpp trace_test.cpp
    versions_test.cpp
  LINK gpushim::trace)
target_include_directories(unit_tests PRIVATE "${PROJECT_SOURCE_DIR}/runtime/src")
set_target_properties(unit_tests PROPERTIES CXX_VISIBILITY_PRESET hidden)
