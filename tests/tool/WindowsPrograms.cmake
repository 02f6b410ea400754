# The tests' cross build for Windows includes this. It has the gpushim command and the drop-in SDK too,
# which share its bindings. Their speed does not matter, so they are compiled as cheaply as can be.
target_compile_options(gpushim_tool_options INTERFACE -O0)
target_compile_options(gpushim_tool_os PUBLIC -O0)
set_target_properties(gpushim_tool PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
# clang-tidy checks this one alone, and so needs its command line.
set_source_files_properties("${gpushim_SOURCE_DIR}/tools/backends/shared/windows/icd_registry.cpp"
  TARGET_DIRECTORY gpushim_tool PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
