add_subdirectory(release-0.1/libraries)

# The tests install this build, so they need all that an installation holds.
gpushim_add_tests(compat_tests
  SOURCES cmake_test.cpp commands_test.cpp folders_test.cpp generator_test.cpp json_sample.cpp
    names_test.cpp programs_test.cpp release.cpp
  LINK nlohmann_json::nlohmann_json
  NEEDS compat_0_1_libraries gpushim-gen gpushim_tool gpushim_compute gpushim_trace ${all_shims})
target_compile_definitions(compat_tests PRIVATE
  RELEASE_FOLDER="${CMAKE_CURRENT_SOURCE_DIR}/release-0.1"
  STAND_INS_FOLDER="${CMAKE_CURRENT_BINARY_DIR}/release-0.1/libraries"
  LIBCLANG_ROOT="${LibClang_INCLUDE_DIR}/..")
