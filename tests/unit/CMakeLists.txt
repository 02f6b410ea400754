# The runtime's pure parts, called directly. These tests open no library and start no process.
gpushim_add_tests(unit_tests
  SOURCES lists_test.cpp messages_test.cpp symbols_test.cpp text_test.cpp trace_test.cpp
    versions_test.cpp
  LINK gpushim::trace)
target_include_directories(unit_tests PRIVATE "${PROJECT_SOURCE_DIR}/runtime/src")
