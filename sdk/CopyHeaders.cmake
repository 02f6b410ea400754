# Gives the SDK the headers of the RUNTIME and of the bindings in FOLDERS.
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
foreach(folder IN LISTS FOLDERS)
  file(COPY "${folder}/include/" DESTINATION "${SDK}/include" NO_SOURCE_PERMISSIONS)
  file(GLOB_RECURSE names RELATIVE "${folder}/vendor" "${folder}/vendor/*")
  foreach(name IN LISTS names)
    # Of two APIs that share a file, the first gives it.
    if(NOT EXISTS "${SDK}/include/${name}")
      file(READ "${folder}/vendor/${name}" text)
      file(WRITE "${SDK}/include/${name}" "${opening}${text}")
      # CPATH gets a copy, since a folder loses its place there if a build also gives it to -isystem.
      file(WRITE "${SDK}/cpath/${name}" "${opening}${text}")
    endif()
  endforeach()
endforeach()
if(FOR_WINDOWS)
  file(COPY "${SDK}/include/gpushim" DESTINATION "${SDK}/cpath")
  file(REMOVE_RECURSE "${SDK}/cuda/include")
  file(COPY "${SDK}/include" DESTINATION "${SDK}/cuda")
else()
  file(CREATE_LINK ../include/gpushim "${SDK}/cpath/gpushim" SYMBOLIC)
endif()
