# The drop-in SDK: our headers and libraries under the vendors' names. See docs/drop-in.md.
set(GPUSHIM_SDK_BINDINGS "" CACHE STRING "Bindings for the drop-in SDK in place of the defaults, as in cuda12;hip6")
foreach(binding IN LISTS GPUSHIM_SDK_BINDINGS)
  if(NOT binding IN_LIST gpushim_bindings)
    message(FATAL_ERROR "GPUSHIM_SDK_BINDINGS names ${binding}, which is not one of: ${gpushim_bindings}")
  endif()
endforeach()

set(sdk "${PROJECT_BINARY_DIR}/lib/gpushim/sdk")
list(TRANSFORM CMAKE_DL_LIBS PREPEND -l OUTPUT_VARIABLE dl)
add_custom_target(gpushim_sdk_headers DEPENDS headers.stamp)
add_custom_target(gpushim_sdk ALL)
add_dependencies(gpushim_sdk gpushim_sdk_headers)
# Nothing may stay from a binding that the SDK no longer has.
if(NOT "${GPUSHIM_SDK_BINDINGS}" STREQUAL "${GPUSHIM_DETAIL_SDK_BINDINGS}")
  file(REMOVE_RECURSE "${sdk}")
  set(GPUSHIM_DETAIL_SDK_BINDINGS "${GPUSHIM_SDK_BINDINGS}" CACHE INTERNAL "")
endif()

if(WIN32)
  set(runtime_targets gpushim_runtime)
  set(runtime_objects $<TARGET_OBJECTS:gpushim_runtime>)
  set(toolkit_libraries lib/x64)
else()
  # One file of the runtime is different here: it makes the vendor's library global.
  gpushim_add_static_library(gpushim_sdk_exports ../runtime/src/os/linux/exports.cpp)
  target_compile_definitions(gpushim_sdk_exports PRIVATE GPUSHIM_DETAIL_IN_SDK)
  target_link_libraries(gpushim_sdk_exports PRIVATE gpushim::runtime)
  set(runtime_targets gpushim_sdk_exports gpushim_runtime)
  set(runtime_objects $<TARGET_OBJECTS:gpushim_sdk_exports>
    "$<FILTER:$<TARGET_OBJECTS:gpushim_runtime>,EXCLUDE,/exports[.]cpp[.]o$>")
  set(toolkit_libraries lib64)
endif()

# Sets `binding` and `version` to those that the SDK has for the API, or `binding` to nothing.
macro(gpushim_choose_binding api)
  set(binding ${GPUSHIM_SDK_BINDINGS})
  list(FILTER binding INCLUDE REGEX "^${api}[0-9]+$")
  if(NOT binding AND TARGET gpushim::${api})
    get_target_property(binding gpushim::${api} EXPORT_NAME)
    list(FILTER binding INCLUDE REGEX "[0-9]$")  # Without a major, it is a user's own.
  endif()
  if(binding)
    get_target_property(folder gpushim::${binding} GPUSHIM_FOLDER)
    file(STRINGS "${folder}/api.json" version REGEX "^ \"version\": " LIMIT_COUNT 1)
    string(REGEX MATCH "[0-9]+[.][0-9]+" version "${version}")
  endif()
endmacro()

# Clears `binding` if it uses the headers of an API, and the SDK has none of the majors that would do.
function(gpushim_require_used_headers)
  get_property(used TARGET gpushim_${binding} PROPERTY GPUSHIM_USES)
  foreach(name IN LISTS used)
    string(REGEX REPLACE "[0-9]+$" "" api ${name})
    set(present ${sdk_bindings})
    list(FILTER present INCLUDE REGEX "^${api}[0-9]+$")
    if(NOT present IN_LIST used)
      message(STATUS "gpushim: the drop-in SDK leaves out ${binding}, which needs ${name}")
      set(binding "" PARENT_SCOPE)
      return()
    endif()
  endforeach()
endfunction()

function(gpushim_write_package package)
  set(stem "${sdk}/lib/cmake/${package}/${package}Config")
  set(links ${arg_LINKS} ${dl})
  set(extras "")
  if(EXISTS "${CMAKE_CURRENT_SOURCE_DIR}/packages/${package}.cmake")
    file(READ packages/${package}.cmake extras)
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS packages/${package}.cmake)
  endif()
  foreach(link IN LISTS arg_LINKS)
    string(REGEX REPLACE "::.*" "" other ${link})
    string(APPEND extras "find_package(${other} CONFIG QUIET HINTS \"\${CMAKE_CURRENT_LIST_DIR}/../${other}\")\n")
  endforeach()
  if(arg_CAPITALS)
    string(TOUPPER ${package} capitals)
    string(APPEND extras "set(${package}_LIBRARY ${arg_TARGETS})\n")
    foreach(variable INCLUDE_DIR INCLUDE_DIRS LIBRARY LIBRARIES)
      string(APPEND extras "set(${capitals}_${variable} \"\${${package}_${variable}}\")\n")
    endforeach()
  endif()
  configure_file(PackageConfig.cmake.in "${stem}.cmake" @ONLY)
  write_basic_package_version_file("${stem}Version.cmake" VERSION ${version} COMPATIBILITY AnyNewerVersion)
endfunction()

# Not every user of Windows may make links, so the toolkit's folder has copies there.
function(gpushim_copy_to_toolkit target archive)
  set(folder "${sdk}/cuda/${toolkit_libraries}")
  add_custom_command(OUTPUT "${folder}/${archive}" DEPENDS ${target} VERBATIM
    COMMAND "${CMAKE_COMMAND}" -E copy $<TARGET_FILE:${target}> "${folder}/${archive}")
  target_sources(gpushim_sdk PRIVATE "${folder}/${archive}")
endfunction()

function(gpushim_vendor_library api)
  cmake_parse_arguments(PARSE_ARGV 1 arg "CAPITALS;BY_RELEASE" "LIBRARY;PACKAGE"
    "PKG_CONFIG;TARGETS;LINKS;DEFINITIONS;ALSO")
  gpushim_choose_binding(${api})
  if(binding)
    gpushim_require_used_headers()
  endif()
  if(NOT binding)
    return()
  endif()
  set(sdk_bindings ${sdk_bindings} ${binding} PARENT_SCOPE)
  set(binding_folders ${binding_folders} "${folder}" PARENT_SCOPE)

  set(archive ${CMAKE_STATIC_LIBRARY_PREFIX}${arg_LIBRARY}${CMAKE_STATIC_LIBRARY_SUFFIX})

  # Each archive has the runtime too. Where several are linked, the linker takes it from the first.
  set(target gpushim_sdk_${api})
  add_library(${target} STATIC ${runtime_objects})
  add_dependencies(${target} ${runtime_targets})
  set_target_properties(${target} PROPERTIES OUTPUT_NAME ${arg_LIBRARY} LINKER_LANGUAGE CXX
    ARCHIVE_OUTPUT_DIRECTORY "$<1:${sdk}/lib>" DEBUG_POSTFIX "")
  add_dependencies(gpushim_sdk ${target})
  foreach(held IN LISTS arg_ALSO api)
    gpushim_choose_binding(${held})
    target_sources(${target} PRIVATE
      $<TARGET_OBJECTS:gpushim_${binding}>
      "$<FILTER:$<TARGET_OBJECTS:gpushim_${binding}_cxx>,EXCLUDE,/trace([.]cpp)?[.]o(bj)?$>")
    add_dependencies(${target} gpushim_${binding})
  endforeach()

  if(WIN32 AND arg_PACKAGE MATCHES "^(CUDAToolkit|OpenCL)$")
    gpushim_copy_to_toolkit(${target} ${archive})
  endif()
  # CMake looks in stubs/ and linkers do not, so a real nvcc keeps its own static libraries.
  foreach(name IN LISTS arg_TARGETS)
    if(NOT WIN32 AND name MATCHES "_static.*")
      file(MAKE_DIRECTORY "${sdk}/lib/stubs")
      file(CREATE_LINK ../${archive} "${sdk}/lib/stubs/lib${arg_LIBRARY}${CMAKE_MATCH_0}.a" SYMBOLIC)
    endif()
  endforeach()
  if(arg_PACKAGE STREQUAL CUDAToolkit)
    # CMake has a module for this package. Its libraries go by the toolkit's version.
    gpushim_choose_binding(cudart)
  elseif(arg_PACKAGE)
    gpushim_write_package(${arg_PACKAGE})
  endif()
  if(arg_BY_RELEASE)
    file(STRINGS "${folder}/api.json" version REGEX "^ \"release\": " LIMIT_COUNT 1)
    string(REGEX MATCH "[0-9][0-9.]*" version "${version}")
  endif()
  foreach(name IN LISTS arg_PKG_CONFIG)
    string(REPLACE <version> "${version}" name ${name})
    configure_file(library.pc.in "${sdk}/lib/pkgconfig/${name}.pc" @ONLY)
  endforeach()
endfunction()

include(CMakePackageConfigHelpers)
set(sdk_bindings "")
include(Libraries.cmake)

# These are packages of headers alone.
set(arg_TARGETS "")
gpushim_choose_binding(opencl)
gpushim_write_package(OpenCLHeaders)
if(TARGET gpushim_sdk_hipblas)
  gpushim_choose_binding(hipblas)
  gpushim_write_package(hipblas-common)
endif()

# Build systems know a CUDA toolkit by its nvcc. Ours has a folder to itself, to stay off the PATH.
gpushim_choose_binding(cudart)
configure_file(nvcc.in "${sdk}/cuda/bin/nvcc" @ONLY NEWLINE_STYLE UNIX)
file(CONFIGURE OUTPUT "${sdk}/cuda/version.txt" CONTENT "CUDA Version ${version}.0\n")
if(WIN32)
  # Windows runs this one. The script still serves a build that runs elsewhere, or in a POSIX shell.
  add_executable(gpushim_sdk_nvcc nvcc.cpp)
  target_compile_definitions(gpushim_sdk_nvcc PRIVATE GPUSHIM_CUDA_VERSION="${version}")
  target_link_libraries(gpushim_sdk_nvcc PRIVATE gpushim_tool_os)
  set_target_properties(gpushim_sdk_nvcc PROPERTIES OUTPUT_NAME nvcc
    RUNTIME_OUTPUT_DIRECTORY "$<1:${sdk}/cuda/bin>")
  gpushim_enable_warnings(gpushim_sdk_nvcc)
  add_dependencies(gpushim_sdk gpushim_sdk_nvcc)
  # A real nvcc names its own folder first, and so keeps its own static runtime.
  if(TARGET gpushim_sdk_cudart)
    gpushim_copy_to_toolkit(gpushim_sdk_cudart
      ${CMAKE_STATIC_LIBRARY_PREFIX}cudart_static${CMAKE_STATIC_LIBRARY_SUFFIX})
  endif()
else()
  # GCC searches lib64 before lib on the systems that have both.
  file(CREATE_LINK lib "${sdk}/lib64" SYMBOLIC)
  file(CREATE_LINK ../include "${sdk}/cuda/include" SYMBOLIC)
  file(CREATE_LINK ../lib "${sdk}/cuda/lib" SYMBOLIC)
  file(CREATE_LINK ../lib "${sdk}/cuda/lib64" SYMBOLIC)
  # A toolkit has these two in folders of their own, which Makefiles spell out.
  file(MAKE_DIRECTORY "${sdk}/cuda/nvvm" "${sdk}/cuda/extras/CUPTI")
  foreach(name include lib64)
    file(CREATE_LINK ../${name} "${sdk}/cuda/nvvm/${name}" SYMBOLIC)
    file(CREATE_LINK ../../${name} "${sdk}/cuda/extras/CUPTI/${name}" SYMBOLIC)
  endforeach()
endif()

set(runtime_headers "${PROJECT_SOURCE_DIR}/runtime/include")
list(TRANSFORM binding_folders APPEND /*.h* OUTPUT_VARIABLE patterns)
file(GLOB_RECURSE headers CONFIGURE_DEPENDS ${patterns} "${runtime_headers}/*")
add_custom_command(OUTPUT headers.stamp BYPRODUCTS "${sdk}/include/gpushim/loader.h"
  COMMAND "${CMAKE_COMMAND}" "-DFOLDERS=${binding_folders}" "-DRUNTIME=${runtime_headers}"
    "-DSDK=${sdk}" "-DFOR_WINDOWS=${WIN32}" -P "${CMAKE_CURRENT_SOURCE_DIR}/CopyHeaders.cmake"
  COMMAND "${CMAKE_COMMAND}" -E touch headers.stamp
  DEPENDS CopyHeaders.cmake ${headers} COMMENT "Copying the drop-in SDK's headers" VERBATIM)

if(GPUSHIM_INSTALL)
  install(DIRECTORY "${sdk}/" DESTINATION "${CMAKE_INSTALL_LIBDIR}/gpushim/sdk" USE_SOURCE_PERMISSIONS)
endif()
