# Builds the bindings and the tests' programs for each other target whose tools are installed.
include(ExternalProject)

# The other arguments are the names that the program which runs the target's programs may have.
function(gpushim_add_cross_build name compiler)
  find_program(GPUSHIM_${name}_COMPILER ${compiler})
  find_program(GPUSHIM_${name}_RUNNER NAMES ${ARGN} PATHS /usr/lib/wine)
  if(NOT GPUSHIM_${name}_COMPILER OR NOT GPUSHIM_${name}_RUNNER)
    return()
  endif()
  ExternalProject_Add(cross_${name}
    SOURCE_DIR "${CMAKE_CURRENT_SOURCE_DIR}/runtime/programs"
    BINARY_DIR "${PROJECT_BINARY_DIR}/cross/${name}"
    CMAKE_ARGS --log-level=WARNING "--toolchain=${PROJECT_SOURCE_DIR}/cmake/toolchains/${name}.cmake"
      -DCMAKE_BUILD_TYPE=None -DCMAKE_CXX_FLAGS=-O1 -DCMAKE_EXPORT_COMPILE_COMMANDS=ON
      -DGPUSHIM_WERROR=${GPUSHIM_WERROR} -DTARGET_NAME=${name}
    BUILD_ALWAYS ON INSTALL_COMMAND "")
endfunction()

gpushim_add_cross_build(aarch64 aarch64-linux-gnu-g++ qemu-aarch64)
gpushim_add_cross_build(windows x86_64-w64-mingw32-g++-posix wine64 wine)
# runtime/programs/glibc_for_libstdcxx.c makes up what the C++ library of Debian 12 lacks on musl.
cmake_host_system_information(RESULT system QUERY DISTRIB_ID DISTRIB_VERSION_ID)
if(system STREQUAL "debian;12")
  gpushim_add_cross_build(musl musl-gcc musl-ldd)
endif()

if(TARGET cross_windows)
  set(wine "${CMAKE_CURRENT_SOURCE_DIR}/support/with-wine" "${PROJECT_BINARY_DIR}/cross/wine")
  add_test(NAME start_wine COMMAND ${wine} start "${PROJECT_BINARY_DIR}/cross/windows/bin/idle.exe")
  add_test(NAME stop_wine COMMAND ${wine} stop)
  set_tests_properties(start_wine PROPERTIES FIXTURES_SETUP windows)
  set_tests_properties(stop_wine PROPERTIES FIXTURES_CLEANUP windows)
endif()
