gpushim_add_tests(generator_tests
  SOURCES cases_test.cpp diff_test.cpp output_test.cpp refusal_test.cpp spec_test.cpp
    upgrade_test.cpp utf8_test.cpp "${PROJECT_SOURCE_DIR}/tools/json.cpp"
  LINK probe_support nlohmann_json::nlohmann_json NEEDS gpushim-gen gpushim_runtime)
