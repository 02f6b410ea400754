# For GPUSHIM_VENDOR_TARGETS: gives the default bindings the vendors' target names.
function(gpushim_vendor_library api)
  cmake_parse_arguments(PARSE_ARGV 1 arg "CAPITALS;BY_RELEASE" "LIBRARY;PACKAGE"
    "PKG_CONFIG;TARGETS;LINKS;DEFINITIONS;ALSO")
  if(NOT arg_TARGETS OR NOT TARGET gpushim::${api}_vendor_headers)
    return()
  endif()
  list(TRANSFORM arg_ALSO REPLACE ".+" "gpushim::\\0_vendor_headers")
  list(TRANSFORM arg_LINKS REPLACE ".+" "$<TARGET_NAME_IF_EXISTS:\\0>")
  # The vendor keeps these headers in one folder, so a program that links cuBLAS has cuda_runtime.h.
  get_target_property(used gpushim::${api} GPUSHIM_USES)
  set(folders "")
  if(used)
    list(TRANSFORM used REPLACE "[0-9]+$" "")
    list(REMOVE_DUPLICATES used)
    list(TRANSFORM used REPLACE ".+" "$<TARGET_PROPERTY:gpushim::\\0_vendor_headers,INTERFACE_INCLUDE_DIRECTORIES>"
      OUTPUT_VARIABLE folders)
  endif()
  foreach(name IN LISTS arg_TARGETS)
    if(TARGET ${name})
      get_target_property(is_ours ${name} GPUSHIM_API)
      if(NOT is_ours)
        message(FATAL_ERROR "GPUSHIM_VENDOR_TARGETS is on, but the project already has ${name}. "
          "Add gpushim before find_package(${arg_PACKAGE}).")
      endif()
      continue()
    endif()
    add_library(${name} INTERFACE IMPORTED GLOBAL)
    set_target_properties(${name} PROPERTIES GPUSHIM_API ${api}
      INTERFACE_LINK_LIBRARIES "gpushim::${api}_vendor_headers;${arg_ALSO};${arg_LINKS}"
      INTERFACE_INCLUDE_DIRECTORIES "${folders}"
      INTERFACE_COMPILE_DEFINITIONS "${arg_DEFINITIONS}")
  endforeach()
  # From CMake 3.24 on, this makes a later find_package succeed with no SDK.
  if(CMAKE_FIND_PACKAGE_REDIRECTS_DIR)
    file(WRITE "${CMAKE_FIND_PACKAGE_REDIRECTS_DIR}/${arg_PACKAGE}Config.cmake"
      "set(${arg_PACKAGE}_LIBRARIES ${arg_TARGETS})\n")
    file(WRITE "${CMAKE_FIND_PACKAGE_REDIRECTS_DIR}/${arg_PACKAGE}ConfigVersion.cmake"
      "set(PACKAGE_VERSION_COMPATIBLE TRUE)\n")
  endif()
endfunction()

include("${CMAKE_CURRENT_LIST_DIR}/Libraries.cmake")
