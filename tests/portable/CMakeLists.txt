# The tests for any system. They need only a C++17 compiler and CTest:
#
#   cmake -S tests/portable -B build/portable && cmake --build build/portable --config Release
#   ctest --test-dir build/portable --build-config Release
#
# This folder is also a part of the full test build.
cmake_minimum_required(VERSION 3.22)
project(gpushim_portable_tests LANGUAGES C CXX)
if(PROJECT_IS_TOP_LEVEL)
  enable_testing()
  option(GPUSHIM_WERROR "Treat warnings in gpushim's own code as errors" ON)
  option(GPUSHIM_BUILD_TOOLS "Build the gpushim command, on the systems that have it" ON)
  add_subdirectory(../.. gpushim)

  # Builds every shim, and compiles its header as C and its wrappers as C++.
  get_directory_property(bindings DIRECTORY ../.. DEFINITION gpushim_bindings)
  foreach(binding IN LISTS bindings)
    set(stem "${CMAKE_CURRENT_BINARY_DIR}/headers/${binding}")
    file(CONFIGURE OUTPUT "${stem}.c" CONTENT "#include <gpushim/${binding}.h>\n")
    file(CONFIGURE OUTPUT "${stem}.cpp" CONTENT "#include <gpushim/${binding}.hpp>\n")
    add_library(${binding}_headers OBJECT "${stem}.c" "${stem}.cpp")
    target_compile_features(${binding}_headers PRIVATE cxx_std_17)
    target_link_libraries(${binding}_headers PRIVATE gpushim::${binding})
    add_dependencies(${binding}_headers gpushim_${binding})
    gpushim_enable_warnings(${binding}_headers)
  endforeach()
endif()

if(WIN32)
  set(library OpenCL.dll)
else()
  set(library libOpenCL.so.1)
endif()
foreach(fake fake crashing)
  add_library(portable_${fake} MODULE fake_opencl.c)
  gpushim_enable_warnings(portable_${fake})
  # The generator expression keeps a configuration's name out of the path.
  set_target_properties(portable_${fake} PROPERTIES PREFIX "" OUTPUT_NAME ${library} SUFFIX ""
    LIBRARY_OUTPUT_DIRECTORY "$<1:${CMAKE_CURRENT_BINARY_DIR}/${fake}>"
    ARCHIVE_OUTPUT_NAME portable_${fake} PDB_NAME portable_${fake})
endforeach()
target_compile_definitions(portable_crashing PRIVATE CRASHES)
file(CONFIGURE OUTPUT damaged.txt CONTENT "This is not a library.\n")

find_package(Threads REQUIRED)
add_executable(portable_cases cases.cpp)
target_compile_definitions(portable_cases PRIVATE FAKE="fake/${library}")
target_link_libraries(portable_cases PRIVATE
  gpushim::opencl gpushim::cuda_cxx gpushim::hip_cxx gpushim::compute gpushim::trace Threads::Threads)
gpushim_enable_warnings(portable_cases)

# add_portable_test(NAME RUN target argument... [STATUS number] [PRINTS pattern] [ENVIRONMENT setting...])
function(add_portable_test name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "STATUS;PRINTS" "RUN;ENVIRONMENT")
  list(POP_FRONT arg_RUN target)
  if(NOT DEFINED arg_STATUS)
    set(arg_STATUS 0)
  endif()
  set(command ${CMAKE_CROSSCOMPILING_EMULATOR} $<TARGET_FILE:${target}> ${arg_RUN})
  add_test(NAME "portable: ${name}" COMMAND "${CMAKE_COMMAND}" "-DCOMMAND=${command}" -DSTATUS=${arg_STATUS}
    "-DPATTERN=${arg_PRINTS}" -P "${CMAKE_CURRENT_SOURCE_DIR}/Expect.cmake")
  set_tests_properties("portable: ${name}" PROPERTIES LABELS portable TIMEOUT 120 ENVIRONMENT "${arg_ENVIRONMENT}")
endfunction()

add_portable_test("a call reaches the library with all its arguments" RUN portable_cases calls)
add_portable_test("the search finds the library by its usual name" RUN portable_cases search)
add_portable_test("an absent library gives the error code and a reason" RUN portable_cases absent)
add_portable_test("a file that is not a library is rejected" RUN portable_cases damaged)
add_portable_test("a missing function fails alone" RUN portable_cases missing)
add_portable_test("threads can make their first calls together" RUN portable_cases threads)
add_portable_test("the C++ wrappers call the library, and check() throws" RUN portable_cases wrappers)
add_portable_test("an override lasts as long as its scope" RUN portable_cases overrides)
add_portable_test("compute says why there is no device" RUN portable_cases compute)
add_portable_test("the tracer logs a call's arguments and result" RUN portable_cases calls
  ENVIRONMENT GPUSHIM_TRACE=1
  PRINTS "clGetPlatformIDs[(]num_entries=0, platforms=NULL, num_platforms=[^1]+1[)] = CL_SUCCESS")

if(TARGET gpushim_tool)
  add_portable_test("info shows the library that loaded" RUN gpushim_tool info opencl
    ENVIRONMENT GPUSHIM_OPENCL_PATH=fake/${library} PRINTS "opencl +loaded +[^\n]*fake.${library}")
  add_portable_test("smoke fails without a required library" RUN gpushim_tool smoke opencl --require opencl
    ENVIRONMENT GPUSHIM_OPENCL_PATH=absent STATUS 1 PRINTS "opencl +not installed")
  add_portable_test("smoke survives a library that crashes" RUN gpushim_tool smoke opencl comgr
    ENVIRONMENT GPUSHIM_OPENCL_PATH=crashing/${library} GPUSHIM_COMGR_PATH=absent
    STATUS 1 PRINTS "opencl +failed.*comgr +not installed")
endif()
