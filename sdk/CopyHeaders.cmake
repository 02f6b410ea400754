# Gives the SDK the headers of the RUNTIME and of the bindings in FOLDERS.
cmake_policy(VERSION 3.22)
file(REMOVE_RECURSE "${SDK}/include" "${SDK}/cpath")
file(COPY "${RUNTIME}/" DESTINATION "${SDK}/include" NO_SOURCE_PERMISSIONS)

# Without the pragma, compilers would warn about these files as about the project's own.
set(opening [[
#if defined(__GNUC__) || defined(__clang__)
#pragma GCC system_header
#endif
#ifndef GPUSHIM_DETAIL_IN_SDK
#define GPUSHIM_DETAIL_IN_SDK
#endif
]])

# Where the runtime's headers give way to the vendor's, so must those of a library that uses them:
# ours are written for our runtime's types. They still serve if the vendor's file is not installed.
set(giving_way [[
#if defined(__has_include_next) && (@conditions@)
#if __has_include_next(<@name@>)
#define GPUSHIM_DETAIL_GIVES_WAY
#endif
#endif
#ifdef GPUSHIM_DETAIL_GIVES_WAY
#undef GPUSHIM_DETAIL_GIVES_WAY
#include_next <@name@>
#include <gpushim/@binding@_loader.h>
#else
@text@#endif
]])

# nvcc's last step compiles text that is already preprocessed, and includes a few headers again.
set(last_step [[
#if defined(__CUDA_ARCH__) && defined(__CUDA_ARCH_LIST__) && !defined(__CUDACC__)
#include_next <@name@>
#else
@text@#endif
]])

# Sets `majors` to macros that name the SDK's majors of the APIs that the binding uses, and
# `conditions` to those in which their headers give way. A used binding comes before its users.
function(read_used_bindings manifest)
  string(REGEX MATCH " USES [^)]*" used "${manifest}")
  string(REGEX MATCHALL "[a-z][a-z0-9_]*" used "${used}")
  set(majors "")
  set(conditions "")
  foreach(other IN LISTS used)
    if(DEFINED majors_of_${other})
      list(APPEND majors ${majors_of_${other}})
      list(APPEND conditions ${conditions_of_${other}})
    endif()
  endforeach()
  list(REMOVE_DUPLICATES majors)
  list(REMOVE_DUPLICATES conditions)
  set(majors "${majors}" PARENT_SCOPE)
  set(conditions "${conditions}" PARENT_SCOPE)
endfunction()

# Build systems read a version from a header's text, and a forwarding header has none of its own.
function(append_version_macros folder)
  if(NOT text MATCHES "#include <(gpushim/[^>]*)>")
    return()
  endif()
  file(STRINGS "${folder}/include/${CMAKE_MATCH_1}" macros
    REGEX "^#define [A-Za-z_]+_(VERSION|VERSION_CODE|MAJOR|MINOR|PATCH|PATCHLEVEL|BUILD) [0-9]+$")
  if(macros)
    list(JOIN macros "\n" macros)
    set(text "${text}#if 0\n${macros}\n#endif\n" PARENT_SCOPE)
  endif()
endfunction()

foreach(folder IN LISTS FOLDERS)
  file(READ "${folder}/binding.cmake" manifest)
  string(REGEX MATCH "[(]API ([^ ]+) MAJOR ([0-9]+)" binding "${manifest}")
  set(binding ${CMAKE_MATCH_1}${CMAKE_MATCH_2})
  string(TOUPPER "GPUSHIM_${CMAKE_MATCH_1}_SHIM" macro)
  set(own_major "#ifndef ${macro}\n#define ${macro} ${CMAKE_MATCH_2}\n#endif\n")
  read_used_bindings("${manifest}")
  set(majors_of_${binding} ${majors} "${own_major}")
  set(conditions_of_${binding} "${conditions}")
  list(JOIN majors "" majors)
  list(JOIN conditions " || " conditions)

  file(COPY "${folder}/include/" DESTINATION "${SDK}/include" NO_SOURCE_PERMISSIONS)
  file(GLOB_RECURSE names RELATIVE "${folder}/vendor" "${folder}/vendor/*")
  foreach(name IN LISTS names)
    # Of two APIs that share a file, the first gives it.
    if(EXISTS "${SDK}/include/${name}")
      continue()
    endif()
    file(READ "${folder}/vendor/${name}" text)
    append_version_macros("${folder}")
    if(text MATCHES "\n#if ([^\n]*)\n#include_next")
      list(APPEND conditions_of_${binding} "${CMAKE_MATCH_1}")
      string(CONFIGURE "${last_step}" text @ONLY)
    elseif(conditions)
      string(CONFIGURE "${giving_way}" text @ONLY)
    endif()
    file(WRITE "${SDK}/include/${name}" "${opening}${majors}${text}")
    # CPATH gets a copy, since a folder loses its place there if a build also gives it to -isystem.
    file(WRITE "${SDK}/cpath/${name}" "${opening}${majors}${text}")
  endforeach()
endforeach()
if(FOR_WINDOWS)
  file(COPY "${SDK}/include/gpushim" DESTINATION "${SDK}/cpath")
  file(REMOVE_RECURSE "${SDK}/cuda/include")
  file(COPY "${SDK}/include" DESTINATION "${SDK}/cuda")
else()
  file(CREATE_LINK ../include/gpushim "${SDK}/cpath/gpushim" SYMBOLIC)
endif()
