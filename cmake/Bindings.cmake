# Adds the targets of every binding, and sets the lists that the rest of the build derives from:
#
#   gpushim_bindings   every binding, such as cuda12 and cuda13
#   gpushim_apis       the project's APIs, in the order of scripts/bindings.txt
include("${CMAKE_CURRENT_LIST_DIR}/Pins.cmake")

# Sets `result` to the names of the folders in `parent` that hold a binding.
function(gpushim_find_bindings result parent)
  file(GLOB manifests CONFIGURE_DEPENDS RELATIVE "${parent}" "${parent}/*/binding.cmake")
  list(TRANSFORM manifests REPLACE "/binding[.]cmake$" "")
  set(${result} "${manifests}" PARENT_SCOPE)
endfunction()

# A binding in GPUSHIM_REGENERATED takes the place of the one with its name in generated/.
set(gpushim_bindings "")
foreach(parent IN LISTS GPUSHIM_REGENERATED ITEMS "${PROJECT_SOURCE_DIR}/generated")
  gpushim_find_bindings(found "${parent}")
  string(COMPARE EQUAL "${parent}" "${PROJECT_SOURCE_DIR}/generated" gpushim_is_committed)
  foreach(binding IN LISTS found)
    if(NOT binding IN_LIST gpushim_bindings)
      include("${parent}/${binding}/binding.cmake")
      if(TARGET gpushim_${binding})
        list(APPEND gpushim_bindings ${binding})
      endif()
    endif()
  endforeach()
endforeach()
unset(gpushim_is_committed)

if(GPUSHIM_BUILD_SHARED)
  foreach(binding IN LISTS gpushim_bindings)
    gpushim_add_shared_shim(${binding})
  endforeach()
endif()

# A vendored copy may leave out scripts/, so the pins give only the order of the APIs.
gpushim_find_bindings(gpushim_committed_bindings "${PROJECT_SOURCE_DIR}/generated")
gpushim_read_column(gpushim_apis bindings.txt 1)
list(TRANSFORM gpushim_committed_bindings REPLACE "[0-9]+$" "" OUTPUT_VARIABLE generated_apis)
list(APPEND gpushim_apis ${generated_apis})
list(REMOVE_DUPLICATES gpushim_apis)

if(PROJECT_IS_TOP_LEVEL)
  option(GPUSHIM_CHECK_APIS "Require each API to have its spec, its pins and its generated folders" ON)
  if(GPUSHIM_CHECK_APIS)
    include("${CMAKE_CURRENT_LIST_DIR}/CheckApis.cmake")
  endif()
endif()
