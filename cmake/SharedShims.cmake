# The shims as shared libraries. Each has the runtime and the tracer inside, and needs only libc.
get_property(gpushim_can_share GLOBAL PROPERTY TARGET_SUPPORTS_SHARED_LIBS)
if(NOT CMAKE_EXECUTABLE_FORMAT STREQUAL ELF)
  set(gpushim_can_share OFF)
endif()

# Compiles the sources of a static library again, with what is public left visible.
function(gpushim_add_shared_objects target original)
  get_target_property(sources ${original} SOURCES)
  list(FILTER sources EXCLUDE REGEX "/(extension_shim|major)[.]cpp$")
  add_library(${target} OBJECT EXCLUDE_FROM_ALL ${sources})
  target_compile_definitions(${target} PRIVATE GPUSHIM_SHARED GPUSHIM_DETAIL_EXPORTING GPUSHIM_TRACING)
  target_include_directories(${target} PRIVATE "$<TARGET_PROPERTY:${original},INCLUDE_DIRECTORIES>")
  foreach(property COMPILE_OPTIONS COMPILE_FEATURES COMPILE_WARNING_AS_ERROR POSITION_INDEPENDENT_CODE
      CXX_VISIBILITY_PRESET VISIBILITY_INLINES_HIDDEN UNITY_BUILD INTERPROCEDURAL_OPTIMIZATION)
    get_property(value TARGET ${original} PROPERTY ${property})
    set_property(TARGET ${target} PROPERTY ${property} "${value}")
  endforeach()
  # Tools that read the compile commands would check each source twice.
  set_property(TARGET ${target} PROPERTY EXPORT_COMPILE_COMMANDS OFF)
endfunction()

function(gpushim_add_shared_shim binding)
  set(static gpushim_${binding})
  set(target ${static}_shared)
  gpushim_add_shared_objects(${target}_shim ${static})
  gpushim_add_shared_objects(${target}_slots ${static}_cxx)
  add_library(${target} SHARED ${gpushim_on_demand})
  target_link_libraries(${target} PRIVATE
    ${target}_shim ${target}_slots gpushim_shared_runtime gpushim_shared_trace
    ${CMAKE_DL_LIBS} ${gpushim_trace_needs})
  set_target_properties(${target} PROPERTIES OUTPUT_NAME ${static} SOVERSION 0 LINKER_LANGUAGE C
    EXPORT_NAME ${binding}_shared LIBRARY_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/lib/shared")

  # A vendor's library calls its own exports through the dynamic linker, and asks for its own
  # version of them. With a version of ours, the shim does not get those calls, nor another major's.
  set(versions "${CMAKE_CURRENT_BINARY_DIR}/${target}.map")
  file(CONFIGURE OUTPUT "${versions}" CONTENT "gpushim_${binding} { global: *; };\n")
  target_link_options(${target} PRIVATE "LINKER:--version-script=${versions}" LINKER:-Bsymbolic,--gc-sections)

  get_target_property(api ${static} GPUSHIM_API)
  get_target_property(folder ${static} GPUSHIM_FOLDER)
  get_property(definitions TARGET ${static} PROPERTY INTERFACE_COMPILE_DEFINITIONS)
  target_compile_definitions(${target} INTERFACE GPUSHIM_SHARED ${definitions})
  target_include_directories(${target} INTERFACE
    "$<BUILD_INTERFACE:$<TARGET_PROPERTY:${static}_cxx,INTERFACE_INCLUDE_DIRECTORIES>>")
  # It cannot share a link with another major, nor with the static shim, which has its own state.
  set_target_properties(${target} PROPERTIES
    INTERFACE_GPUSHIM_${api}_SHIM ${binding}_shared COMPATIBLE_INTERFACE_STRING GPUSHIM_${api}_SHIM)
  if(EXISTS "${folder}/major.cpp")
    gpushim_add_static_library(${static}_major "${folder}/major.cpp")
    target_include_directories(${static}_major PRIVATE "${PROJECT_SOURCE_DIR}/runtime/include")
    set_target_properties(${static}_major PROPERTIES EXPORT_NAME detail_${binding}_major)
    target_link_libraries(${target} INTERFACE ${static}_major)
    gpushim_keep_major(${target} ${binding})
  endif()

  add_library(gpushim::${binding}_shared ALIAS ${target})
  get_target_property(is_default ${static} GPUSHIM_DEFAULT)
  if(is_default)
    add_library(gpushim::${api}_shared ALIAS ${target})
  endif()
endfunction()
