find_package(nlohmann_json REQUIRED)
gpushim_add_tests(tool_tests SOURCES smoke_test.cpp
  LINK nlohmann_json::nlohmann_json NEEDS gpushim_tool)
