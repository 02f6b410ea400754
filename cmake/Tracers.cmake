# Compiles a binding's tracers only if some target of the build links gpushim::trace.

# Sets `result` to the targets that link, in the directory and those below it.
function(gpushim_detail_linking_targets result directory)
  set(found "")
  get_directory_property(targets DIRECTORY "${directory}" BUILDSYSTEM_TARGETS)
  foreach(target IN LISTS targets)
    get_target_property(type ${target} TYPE)
    if(type MATCHES "^(EXECUTABLE|(STATIC|SHARED|MODULE)_LIBRARY)$")
      list(APPEND found ${target})
    endif()
  endforeach()
  get_directory_property(subdirectories DIRECTORY "${directory}" SUBDIRECTORIES)
  foreach(subdirectory IN LISTS subdirectories)
    gpushim_detail_linking_targets(below "${subdirectory}")
    list(APPEND found ${below})
  endforeach()
  set(${result} "${found}" PARENT_SCOPE)
endfunction()

# Runs once, when every target is known. A target has GPUSHIM_TRACED if it links the tracer by any
# route, which only a generator expression can tell.
function(gpushim_detail_enable_tracers)
  gpushim_detail_linking_targets(targets "${CMAKE_SOURCE_DIR}")
  list(TRANSFORM targets REPLACE ".+" "$<BOOL:$<TARGET_PROPERTY:\\0,GPUSHIM_TRACED>>")
  list(JOIN targets "," conditions)
  get_property(libraries GLOBAL PROPERTY GPUSHIM_SLOT_LIBRARIES)
  foreach(library IN LISTS libraries)
    get_target_property(source ${library} GPUSHIM_TRACERS)
    set_property(SOURCE "${source}" TARGET_DIRECTORY ${library} APPEND PROPERTY
      COMPILE_DEFINITIONS "$<$<OR:${conditions}>:GPUSHIM_TRACING>")
  endforeach()
endfunction()

# The source is empty unless GPUSHIM_TRACING is defined. Even then it stays in the archive, unless
# the program links the tracer.
function(gpushim_add_tracers library binding source)
  gpushim_keep_symbol(${library} gpushim_${binding}_tracing
    "$<BOOL:$<TARGET_PROPERTY:GPUSHIM_TRACED>>")
  # Optimising it would take several times as long, and gain little beside the cost of logging.
  if(MSVC)
    # /Od would give a warning that it overrides /O2, which nothing silences.
    set_property(SOURCE "${source}" PROPERTY COMPILE_DEFINITIONS GPUSHIM_DETAIL_UNOPTIMISED)
  else()
    set_property(SOURCE "${source}" PROPERTY COMPILE_OPTIONS -O0 -g0 -U_FORTIFY_SOURCE)
  endif()
  # Whoever links an installed library may want to trace it.
  if(GPUSHIM_INSTALL OR GPUSHIM_ALWAYS_BUILD_TRACERS)
    set_property(SOURCE "${source}" APPEND PROPERTY COMPILE_DEFINITIONS GPUSHIM_TRACING)
    return()
  endif()
  get_property(is_scheduled GLOBAL PROPERTY GPUSHIM_SLOT_LIBRARIES SET)
  if(NOT is_scheduled)
    cmake_language(DEFER DIRECTORY "${CMAKE_SOURCE_DIR}" CALL gpushim_detail_enable_tracers)
  endif()
  set_property(GLOBAL APPEND PROPERTY GPUSHIM_SLOT_LIBRARIES ${library})
  set_property(TARGET ${library} PROPERTY GPUSHIM_TRACERS "${source}")
endfunction()
