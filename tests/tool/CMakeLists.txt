gpushim_add_tests(tool_tests SOURCES copies_test.cpp icd_test.cpp info_test.cpp libraries_test.cpp
  mismatch_test.cpp new_api_test.cpp no_device_test.cpp output_test.cpp real_majors_test.cpp smoke_test.cpp
  windows_test.cpp
  CROSS LINK nlohmann_json::nlohmann_json gpushim_runtime NEEDS gpushim-gen gpushim_tool steps older_steps)

# The tests compile these files themselves. The target only gives clang-tidy their command lines.
add_library(tool_fake_driver OBJECT EXCLUDE_FROM_ALL fake_driver.c fake_icd.c host_libraries.c
  unnamed_device.c)
