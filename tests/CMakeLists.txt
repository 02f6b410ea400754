# The same default as in scripts/lib/common.sh.
if(NOT "$ENV{GPUSHIM_CACHE}" STREQUAL "")
  set(cache "$ENV{GPUSHIM_CACHE}")
elseif(NOT "$ENV{XDG_CACHE_HOME}" STREQUAL "")
  set(cache "$ENV{XDG_CACHE_HOME}/gpushim")
else()
  set(cache "$ENV{HOME}/.cache/gpushim")
endif()
set(GPUSHIM_SDKS "${cache}/sdks" CACHE PATH "The folder that scripts/fetch-sdks fills")

find_package(Catch2 3.3 REQUIRED HINTS "${GPUSHIM_SDKS}/catch2-3.5.4")
find_package(nlohmann_json REQUIRED)
include(Catch)

# all_shims has the shim of every binding, and default_shims has one for each API.
list(TRANSFORM gpushim_bindings PREPEND gpushim_ OUTPUT_VARIABLE all_shims)
list(TRANSFORM gpushim_apis PREPEND gpushim:: OUTPUT_VARIABLE default_shims)
list(TRANSFORM default_shims APPEND _vendor_headers OUTPUT_VARIABLE default_vendor_headers)
set(default_bindings "")
foreach(shim IN LISTS default_shims)
  get_target_property(binding ${shim} EXPORT_NAME)
  list(APPEND default_bindings ${binding})
endforeach()
list(JOIN gpushim_apis " " api_words)
list(JOIN default_bindings " " default_binding_words)

find_program(GPUSHIM_CLANG clang HINTS "${LibClang_INCLUDE_DIR}/../bin")
configure_file(support/config.hpp.in support/config.hpp)

# Each target is compiled as one source, because Catch2's headers take longer to compile than the
# tests do.
set(CMAKE_UNITY_BUILD_BATCH_SIZE 0)

add_library(test_support STATIC
  support/answers.cpp support/consumer.cpp support/fake.cpp support/inventory.cpp support/main.cpp
  support/needs.cpp support/process.cpp support/target.cpp support/toolchain.cpp)
target_compile_features(test_support PUBLIC cxx_std_20)
target_include_directories(test_support PUBLIC . "${CMAKE_CURRENT_BINARY_DIR}")
target_link_libraries(test_support PUBLIC Catch2::Catch2)
# The tests spend their time in other programs, and Catch2's macros are slow to optimise.
target_compile_options(test_support PUBLIC -O0)
gpushim_enable_warnings(test_support)

include(CrossTargets.cmake)
include(QuickTests.cmake)

# gpushim_add_tests(NAME SOURCES file... [CROSS] [LINK target...] [NEEDS target...] [LAUNCHER word...])
# Adds a Catch2 program, whose tests get the label NAME. NEEDS names other targets that the tests
# use. With CROSS, a test tagged [cross] also runs for aarch64 and for Windows, and a test tagged
# [aarch64] or [windows] runs for that one.
function(gpushim_add_tests name)
  cmake_parse_arguments(PARSE_ARGV 1 arg CROSS "" "SOURCES;LINK;NEEDS;LAUNCHER")
  add_executable(${name} ${arg_SOURCES})
  target_link_libraries(${name} PRIVATE test_support ${arg_LINK})
  gpushim_enable_warnings(${name})
  set_target_properties(${name} PROPERTIES UNITY_BUILD ON)
  if(arg_NEEDS)
    add_dependencies(${name} ${arg_NEEDS})
  endif()
  if(arg_LAUNCHER)
    set_target_properties(${name} PROPERTIES CROSSCOMPILING_EMULATOR "${arg_LAUNCHER}")
  endif()
  gpushim_discover_native_tests(${name} SKIP_RETURN_CODE 4 TIMEOUT 900 LABELS ${name})
  foreach(other aarch64 windows)
    if(arg_CROSS)
      catch_discover_tests(${name} TEST_SPEC "[cross],[${other}]" TEST_SUFFIX " (${other})"
        PROPERTIES SKIP_RETURN_CODE 4 TIMEOUT 900 LABELS ${other} FIXTURES_REQUIRED ${other}
        ENVIRONMENT GPUSHIM_TEST_TARGET=${other})
    endif()
  endforeach()
endfunction()

add_library(probe_support STATIC support/subject.cpp abi/probe.cpp abi/probe_source.cpp
  generator/tiny_api.cpp)
target_link_libraries(probe_support PUBLIC test_support gpushim_model)
gpushim_enable_warnings(probe_support)
set_target_properties(test_support probe_support PROPERTIES UNITY_BUILD ON)

# The words that start a program on one of the unpacked runtimes.
set(rocm "${GPUSHIM_SDKS}/rocm-7.2.4")
set(model "${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/amd_model")
set(intel "${GPUSHIM_SDKS}/intel-opencl-2026.2/lib")
set(with_rocm "${CMAKE_CURRENT_SOURCE_DIR}/vendor/with-rocm" "${rocm}")
set(with_model "${CMAKE_CURRENT_SOURCE_DIR}/amd_model/with-model" "${rocm}" "${model}")
set(with_intel env "LD_LIBRARY_PATH=${intel}" "OCL_ICD_VENDORS=${intel}/intel-ocl-cpu/libintelocl.so")

add_subdirectory(abi)
add_subdirectory(bind)
add_subdirectory(compat)
add_subdirectory(cross_vendor)
add_subdirectory(drop_in)
add_subdirectory(embed)
add_subdirectory(generator)
add_subdirectory(msvc)
add_subdirectory(portable)
add_subdirectory(runtime)
add_subdirectory(tool)
add_subdirectory(unit)
add_subdirectory(vendor)
add_subdirectory(amd_model)
add_subdirectory(compute)
add_subdirectory(../benchmarks benchmarks)
add_dependencies(quick_tests compute_tests)
