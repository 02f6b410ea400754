# The tests that `scripts/test --quick` runs. A test gets the label "quick" if its file is listed
# here and it is not tagged [slow]. Tag a test [slow] if it takes more than about two seconds.
#
# The preset "quick" in CMakePresets.json also runs the compute layer's suite on a simulated driver,
# and narrows the ABI tests to one small binding.
set(quick_files
  abi/completeness_test.cpp abi/forwarding_test.cpp abi/host_code_test.cpp abi/mixing_test.cpp
  abi/probe_test.cpp
  bind/adaptation_test.cpp bind/cxx_view_test.cpp bind/failure_test.cpp bind/scope_test.cpp
  compat/names_test.cpp
  drop_in/collisions_test.cpp drop_in/sdk_test.cpp drop_in/shared_test.cpp
  embed/bundle_test.cpp embed/examples_test.cpp embed/install_test.cpp
  generator/diff_test.cpp generator/output_test.cpp generator/refusal_test.cpp
  generator/guard_property_test.cpp generator/spec_test.cpp generator/utf8_test.cpp
  runtime/calls_test.cpp runtime/cxx_api_test.cpp runtime/guard_test.cpp runtime/linking_test.cpp
  runtime/override_test.cpp runtime/rejection_test.cpp runtime/search_test.cpp
  runtime/survival_test.cpp runtime/trace_hazards_test.cpp runtime/trace_test.cpp
  tool/copies_test.cpp tool/icd_test.cpp tool/no_device_test.cpp tool/output_test.cpp
  tool/info_test.cpp tool/new_api_test.cpp tool/smoke_test.cpp
  runtime/environments_test.cpp runtime/shortage_test.cpp runtime/system_search_test.cpp
  runtime/toolkit_test.cpp runtime/vendor_traps_test.cpp unit/exports_test.cpp
  unit/lists_test.cpp unit/messages_test.cpp unit/symbols_test.cpp unit/text_test.cpp
  unit/trace_test.cpp unit/versions_test.cpp
  vendor/nvrtc_test.cpp vendor/rocm_test.cpp)
list(TRANSFORM quick_files PREPEND "${CMAKE_CURRENT_LIST_DIR}/")
foreach(file IN LISTS quick_files)
  if(NOT EXISTS "${file}")
    message(FATAL_ERROR "tests/QuickTests.cmake lists ${file}, which does not exist.")
  endif()
endforeach()

# Builds what the quick tests need, and nothing for the cross targets.
add_custom_target(quick_tests)

# gpushim_discover_native_tests(PROGRAM [PROPERTY VALUE]...)
# Registers each test of a Catch2 program with CTest, and labels the quick ones.
function(gpushim_discover_native_tests program)
  # Each test is tagged with its file's name, as in [#calls_test]. In a filter, a comma means "or",
  # ~ means "not", and [.] is the tag of the hidden tests.
  set(quick "")
  set(unlisted "~[.]")
  get_target_property(sources ${program} SOURCES)
  foreach(source IN LISTS sources)
    cmake_path(ABSOLUTE_PATH source NORMALIZE)
    cmake_path(GET source STEM stem)
    if(source IN_LIST quick_files)
      list(APPEND quick "[#${stem}]~[slow]~[.]")
      string(APPEND unlisted "~[#${stem}]")
    endif()
  endforeach()
  catch_discover_tests(${program} TEST_SPEC "${unlisted},[slow]~[.]" PROPERTIES ${ARGN})
  if(quick)
    list(JOIN quick "," quick)
    catch_discover_tests(${program} TEST_SPEC "${quick}" PROPERTIES ${ARGN} LABELS quick)
    add_dependencies(quick_tests ${program})
  endif()
endfunction()
