gpushim_add_tests(tool_tests SOURCES info_test.cpp new_api_test.cpp real_majors_test.cpp smoke_test.cpp
  LINK nlohmann_json::nlohmann_json gpushim_runtime NEEDS gpushim-gen gpushim_tool steps older_steps)
