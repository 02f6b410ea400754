gpushim_add_tests(generator_tests
  SOURCES cases_test.cpp check_pins_test.cpp diff_test.cpp fetch_sdks_test.cpp guard_property_test.cpp
    mutated_header.cpp output_test.cpp
    parts_test.cpp refusal_test.cpp spec_test.cpp targets_test.cpp
    upgrade_test.cpp utf8_test.cpp "${PROJECT_SOURCE_DIR}/tools/json.cpp"
    "${PROJECT_SOURCE_DIR}/tools/messages.cpp"
  LINK probe_support nlohmann_json::nlohmann_json gpushim::runtime NEEDS gpushim-gen)
