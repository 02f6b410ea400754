# gpushim_add_binding, which docs/binding.md describes.

# A macro, because a C-only project must enable C++ outside any function.
macro(gpushim_add_binding)
  if(NOT CMAKE_CXX_COMPILER_LOADED)
    enable_language(CXX)
  endif()
  gpushim_detail_add_binding(${ARGV})
endmacro()

# The one that the user names, else this gpushim's own, else one on the path, else a new one.
function(gpushim_detail_find_generator result)
  set(sources "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/../generator")
  if(NOT GPUSHIM_GEN AND (CMAKE_CROSSCOMPILING OR NOT TARGET gpushim::gen))
    find_program(GPUSHIM_GEN gpushim-gen DOC "The gpushim-gen for gpushim_add_binding")
  endif()
  if(GPUSHIM_GEN)
    set(${result} "${GPUSHIM_GEN}" PARENT_SCOPE)
    return()
  endif()
  if(CMAKE_CROSSCOMPILING OR NOT (TARGET gpushim::gen OR EXISTS "${sources}/CMakeLists.txt"))
    message(FATAL_ERROR "gpushim_add_binding needs a gpushim-gen that runs on this machine. "
      "Install a gpushim built with -DGPUSHIM_BUILD_GENERATOR=ON, or set GPUSHIM_GEN to one.")
  endif()
  if(NOT TARGET gpushim::gen)
    get_directory_property(gpushim_VERSION DIRECTORY "${gpushim_SOURCE_DIR}" DEFINITION gpushim_VERSION)
    set(gpushim_data_from_program ../share/gpushim)
    add_subdirectory("${sources}" "${gpushim_BINARY_DIR}/generator" EXCLUDE_FROM_ALL)
  endif()
  set(${result} gpushim::gen PARENT_SCOPE)
endfunction()

function(gpushim_detail_add_binding target)
  set(lists HEADERS LIBRARIES ON_FAILURE ONLY EXCLUDE OWN FOREIGN INCLUDE_DIRECTORIES DEFINITIONS CLANG_ARGS)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" NAME "${lists}")
  if(arg_UNPARSED_ARGUMENTS OR NOT arg_NAME OR NOT arg_HEADERS OR NOT arg_LIBRARIES)
    message(FATAL_ERROR "gpushim_add_binding(${target}) takes NAME, HEADERS and LIBRARIES, "
      "and got: ${ARGN}")
  endif()
  gpushim_detail_find_generator(generator)

  set(folder "${CMAKE_CURRENT_BINARY_DIR}/gpushim-${target}")
  set(command bind ${arg_HEADERS} --name ${arg_NAME} --out "${folder}" --depfile "${folder}/headers.d")
  foreach(pair LIBRARIES:library ON_FAILURE:on-failure ONLY:only EXCLUDE:exclude OWN:own FOREIGN:foreign)
    string(REGEX MATCH "(.*):(.*)" pair ${pair})
    list(TRANSFORM arg_${CMAKE_MATCH_1} PREPEND --${CMAKE_MATCH_2}= OUTPUT_VARIABLE options)
    list(APPEND command ${options})
  endforeach()
  list(TRANSFORM arg_INCLUDE_DIRECTORIES PREPEND -I OUTPUT_VARIABLE includes)
  list(TRANSFORM arg_DEFINITIONS PREPEND -D OUTPUT_VARIABLE definitions)
  list(APPEND command -- ${includes} ${definitions} ${arg_CLANG_ARGS})

  # A header that the build makes must be there before the first run. The depfile names the rest.
  set(inputs "")
  foreach(file IN LISTS arg_HEADERS)
    cmake_path(ABSOLUTE_PATH file NORMALIZE)
    get_source_file_property(is_made "${file}" GENERATED)
    if(is_made OR EXISTS "${file}")
      list(APPEND inputs "${file}")
    endif()
  endforeach()
  set(stem "${folder}/include/gpushim/${arg_NAME}")
  set(touched "${folder}/headers")
  list(LENGTH arg_HEADERS count)
  if(count GREATER 1)
    # Each header then has a part, whose name is not known here. This shows that one may have changed.
    list(APPEND touched "${stem}.h")
  endif()
  # Files whose text stays the same keep their time, so a stamp marks a run as done.
  add_custom_command(OUTPUT "${folder}/headers"
    BYPRODUCTS "${folder}/slots.cpp" "${folder}/names.cpp" "${folder}/shim.cpp" "${folder}/trace.cpp"
      "${stem}.h" "${stem}.hpp" "${stem}_loader.h"
    COMMAND ${generator} ${command}
    COMMAND "${CMAKE_COMMAND}" -E touch ${touched}
    DEPENDS ${generator} ${inputs} DEPFILE "${folder}/headers.d"
    WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}" COMMENT "Binding ${arg_NAME}" VERBATIM)
  add_custom_target(${target}_generate DEPENDS "${folder}/headers")

  gpushim_add_slot_library(${target}_cxx ${arg_NAME} "${folder}"
    "${folder}/slots.cpp" "${folder}/names.cpp" "${folder}/trace.cpp")
  add_dependencies(${target}_cxx ${target}_generate)
  gpushim_put_headers_first(${target}_cxx ${arg_NAME})
  # For the headers of other libraries, which ours includes.
  foreach(directory IN LISTS arg_INCLUDE_DIRECTORIES)
    cmake_path(ABSOLUTE_PATH directory NORMALIZE)
    target_include_directories(${target}_cxx SYSTEM PUBLIC "$<BUILD_INTERFACE:${directory}>")
  endforeach()
  target_compile_definitions(${target}_cxx PUBLIC ${arg_DEFINITIONS})
  gpushim_add_shim_library(${target} "${folder}/shim.cpp" ${target}_cxx)
endfunction()
