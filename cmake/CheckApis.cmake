# Stops the configuration if a step in adding or removing an API was forgotten. An API has a spec,
# pins and a generated folder for each pin, and it may have a smoke check.

# Sets `result` to the names, without the extension, of the files that match `pattern`.
function(gpushim_find_stems result pattern)
  file(GLOB files CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/${pattern}")
  list(TRANSFORM files REPLACE "^.*/(.*)[.][^.]*$" "\\1")
  set(${result} "${files}" PARENT_SCOPE)
endfunction()

function(gpushim_check_apis)
  gpushim_find_stems(specs "generator/specs/*.toml")
  gpushim_find_stems(smoke_checks "tools/backends/*.cpp")
  gpushim_read_column(sdks sdks.txt 0)
  gpushim_read_rows(pins bindings.txt)

  set(faults "")
  set(pinned_bindings "")
  set(pinned_apis "")
  set(generated_apis "")
  foreach(pin IN LISTS pins)
    string(REGEX MATCHALL "[^ \t]+" pin_sdks "${pin}")
    list(POP_FRONT pin_sdks binding api)
    if(NOT pin_sdks OR NOT binding MATCHES "^${api}[0-9]+$")
      list(APPEND faults "scripts/bindings.txt has the row '${pin}'. A row is a binding (the API's \
name and a major), the API and an SDK, as in 'cuda13 cuda cuda-13.2'.")
      continue()
    endif()
    if(binding IN_LIST pinned_bindings)
      list(APPEND faults "scripts/bindings.txt pins ${binding} twice. Remove one row.")
    endif()
    list(APPEND pinned_bindings ${binding})
    list(APPEND pinned_apis ${api})
    if(NOT api IN_LIST specs)
      list(APPEND faults "${binding} is pinned, but has no spec. Write generator/specs/${api}.toml.")
    endif()
    foreach(sdk IN LISTS pin_sdks)
      if(NOT sdk IN_LIST sdks)
        list(APPEND faults "${binding} is pinned to the unknown SDK ${sdk}. Add it to scripts/sdks.txt.")
      endif()
    endforeach()
    if(binding IN_LIST gpushim_committed_bindings)
      list(APPEND generated_apis ${api})
    else()
      list(APPEND faults "${binding} is pinned, but is not in generated/. Run scripts/regenerate ${api}.")
    endif()
  endforeach()

  foreach(api IN LISTS specs)
    if(NOT api IN_LIST pinned_apis)
      list(APPEND faults "generator/specs/${api}.toml has no pin. Add a row to scripts/bindings.txt.")
    elseif(api IN_LIST generated_apis AND NOT TARGET gpushim::${api})
      list(APPEND faults "${api} has no default binding. Pin the default_major of \
generator/specs/${api}.toml, and run scripts/regenerate ${api}.")
    endif()
  endforeach()
  foreach(binding IN LISTS gpushim_committed_bindings)
    if(NOT binding IN_LIST pinned_bindings)
      list(APPEND faults "generated/${binding} has no pin. Add a row to scripts/bindings.txt, or \
move the folder to one that GPUSHIM_REGENERATED names.")
    endif()
  endforeach()
  foreach(api IN LISTS smoke_checks)
    if(NOT api IN_LIST pinned_apis)
      list(APPEND faults "tools/backends/${api}.cpp is the smoke check of no API. Give it the name \
of an API in scripts/bindings.txt.")
    endif()
  endforeach()

  if(faults)
    # CMake does not wrap a line that starts with a space.
    list(JOIN faults "\n " faults)
    message(FATAL_ERROR "An API is incomplete:\n ${faults}\n"
      "To build all the same, configure with -DGPUSHIM_CHECK_APIS=OFF.")
  endif()
endfunction()

gpushim_check_apis()
