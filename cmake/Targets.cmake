# How the project's own targets are built. Nothing here reaches a consumer's targets.
include("${CMAKE_CURRENT_LIST_DIR}/Tracers.cmake")

function(gpushim_enable_warnings target)
  if(MSVC)
    target_compile_options(${target} PRIVATE /W4)
  else()
    target_compile_options(${target} PRIVATE -Wall -Wextra -Wpedantic -Wshadow)
  endif()
  if(CMAKE_CXX_COMPILER_ID STREQUAL GNU AND CMAKE_CXX_COMPILER_VERSION MATCHES "^12[.]")
    # GCC 12 wrongly sees overlapping copies inside std::string's operator+.
    target_compile_options(${target} PRIVATE -Wno-restrict)
  endif()
  set_target_properties(${target} PROPERTIES COMPILE_WARNING_AS_ERROR "${GPUSHIM_WERROR}")
endfunction()

# Compiles the sources of each folder as one, since they share most of their templates. clang's
# analyzer looks into a source's parts only if it has UnifiedSource in its name.
function(gpushim_unify_by_folder target)
  gpushim_enable_warnings(${target})
  if(DEFINED CMAKE_UNITY_BUILD)
    return()
  endif()
  set_target_properties(${target} PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
  get_target_property(sources ${target} SOURCES)
  foreach(source IN LISTS sources)
    cmake_path(GET source PARENT_PATH folder)
    cmake_path(GET folder FILENAME group)
    set_source_files_properties(${source} PROPERTIES UNITY_GROUP UnifiedSource_${group})
  endforeach()
endfunction()

# A library that users link: hidden, droppable function by function, and free of libstdc++.
function(gpushim_add_static_library target)
  add_library(${target} STATIC ${gpushim_on_demand} ${ARGN})
  gpushim_enable_warnings(${target})
  # PRIVATE, because a public C++ feature breaks a C-only consumer.
  target_compile_features(${target} PRIVATE cxx_std_17)
  set_target_properties(${target} PROPERTIES
    POSITION_INDEPENDENT_CODE ON CXX_VISIBILITY_PRESET hidden VISIBILITY_INLINES_HIDDEN ON
    UNITY_BUILD OFF)
  if(NOT MSVC)
    # Unwind tables let an exception from a user's callback pass through.
    target_compile_options(${target} PRIVATE
      -fno-exceptions -fno-rtti -funwind-tables -ffunction-sections -fdata-sections)
    # It calls the vendors' functions through pointers, which control-flow integrity would stop.
    target_compile_options(${target} PRIVATE $<$<CXX_COMPILER_ID:Clang,AppleClang>:-fno-sanitize=cfi>)
    # None of this code runs twice for a function, so its size matters and its speed does not.
    target_compile_options(${target} PRIVATE $<$<NOT:$<CONFIG:Debug>>:-Os>)
  else()
    target_compile_options(${target} PRIVATE /Gy /Gw /Zc:inline)
    target_compile_definitions(${target} PRIVATE _CRT_SECURE_NO_WARNINGS)
  endif()
endfunction()

# Has whatever links the target take the symbol from its archive, if the condition holds there.
function(gpushim_keep_symbol target symbol condition)
  if(MSVC)
    set(option /INCLUDE:${symbol})
  elseif(APPLE)
    set(option -u,_${symbol})
  else()
    set(option -u,${symbol})
  endif()
  string(REPLACE "," "$<COMMA>" option ${option})
  target_link_options(${target} INTERFACE "$<${condition}:LINKER:${option}>")
endfunction()

# Has the linker take a shim's major.cpp. Unlike a link option, this passes through any PRIVATE link.
function(gpushim_keep_major target binding)
  set(symbol gpushim_lib_${binding}_mark)
  if(MSVC)
    target_link_libraries(${target} INTERFACE -INCLUDE:${symbol})
  else()
    target_link_libraries(${target} INTERFACE -Wl,-u,$<$<PLATFORM_ID:Darwin>:_>${symbol})
  endif()
endfunction()

# Link-time optimisation loses the symbols of top-level assembly in an archive.
function(gpushim_add_library_with_assembly target)
  gpushim_add_static_library(${target} ${ARGN})
  set_target_properties(${target} PROPERTIES INTERPROCEDURAL_OPTIMIZATION OFF)
  if(NOT MSVC)
    target_compile_options(${target} PRIVATE -fno-lto)
  endif()
endfunction()

# The library of a binding's slots, which the C++ wrappers need.
function(gpushim_add_slot_library target binding folder)
  gpushim_add_library_with_assembly(${target} ${ARGN})
  target_include_directories(${target} PUBLIC "$<BUILD_INTERFACE:${folder}/include>")
  target_link_libraries(${target} PUBLIC gpushim::runtime)
  gpushim_add_tracers(${target} ${binding} "${folder}/trace.cpp")
endfunction()

# Has a user's own binding win over ours of that API, whose <gpushim/API.h> comes with each binding
# that uses it. As a system folder, ours is searched later.
function(gpushim_put_headers_first target api)
  set_property(TARGET ${target} APPEND PROPERTY INTERFACE_SYSTEM_INCLUDE_DIRECTORIES
    "$<BUILD_INTERFACE:$<TARGET_PROPERTY:gpushim::runtime,GPUSHIM_HEADERS_OF_${api}>>")
endfunction()

# Gives the target a public name. CMake cannot take a name back, so a target of ours that already has
# it is emptied, and links the user's.
function(gpushim_give_name name target api)
  if(NOT TARGET ${name})
    add_library(${name} ALIAS ${target})
    return()
  endif()
  get_target_property(ours ${name} ALIASED_TARGET)
  if(NOT ours)
    set(ours ${name})
  endif()
  foreach(property INTERFACE_INCLUDE_DIRECTORIES INTERFACE_COMPILE_DEFINITIONS INTERFACE_LINK_OPTIONS
      INTERFACE_GPUSHIM_${api}_SHIM COMPATIBLE_INTERFACE_STRING)
    set_property(TARGET ${ours} PROPERTY ${property})
  endforeach()
  set_property(TARGET ${ours} PROPERTY INTERFACE_LINK_LIBRARIES ${target})
  get_property(sources TARGET ${ours} PROPERTY SOURCES)
  if(sources)
    file(CONFIGURE OUTPUT "${CMAKE_CURRENT_BINARY_DIR}/gpushim_empty.cpp" CONTENT "")
    set_property(TARGET ${ours} PROPERTY SOURCES "${CMAKE_CURRENT_BINARY_DIR}/gpushim_empty.cpp")
  endif()
  get_property(configurations TARGET ${ours} PROPERTY IMPORTED_CONFIGURATIONS)
  foreach(configuration IN LISTS configurations)
    get_target_property(runtime gpushim::runtime IMPORTED_LOCATION_${configuration})
    set_property(TARGET ${ours} PROPERTY IMPORTED_LOCATION_${configuration} "${runtime}")
  endforeach()
endfunction()

# The library of a C shim, which links that of its slots.
function(gpushim_add_shim_library target sources slots)
  gpushim_add_library_with_assembly(${target} ${sources})
  target_link_libraries(${target} PUBLIC ${slots})
endfunction()

# Gives a binding's include folder and those of the bindings that it uses, and none of their code.
# A used binding may be added later, or be a major that the project has left out.
function(gpushim_add_header_folders target folder)
  add_library(${target} INTERFACE)
  list(TRANSFORM ARGN REPLACE ".+"
    "$<$<TARGET_EXISTS:gpushim_\\0_folders>:$<TARGET_PROPERTY:gpushim_\\0_folders,INTERFACE_INCLUDE_DIRECTORIES>>"
    OUTPUT_VARIABLE used)
  target_include_directories(${target} INTERFACE "${folder}/include" ${used})
endfunction()

# Called by each binding's generated binding.cmake. A user's own binding has no MAJOR.
function(gpushim_add_generated_binding)
  cmake_parse_arguments(PARSE_ARGV 0 arg "DEFAULT" "API;MAJOR;FOLDER" "SOURCES;SHIM;USES")
  set(binding ${arg_API}${arg_MAJOR})
  set(target gpushim_${binding})
  if(TARGET ${target}_folders)
    set(target gpushim_own_${binding})  # A user's folder has the name of one of ours.
  endif()
  gpushim_add_header_folders(${target}_folders "${arg_FOLDER}" ${arg_USES})
  if(gpushim_is_committed AND arg_DEFAULT)
    set_property(TARGET gpushim_runtime PROPERTY GPUSHIM_HEADERS_OF_${arg_API} "${arg_FOLDER}/include")
    if(TARGET gpushim::${arg_API})
      return()  # A user's own binding came first, and has the API's name.
    endif()
  endif()
  if(NOT arg_SHIM)
    set(arg_SHIM shim.cpp)
  endif()
  list(TRANSFORM arg_SOURCES PREPEND "${arg_FOLDER}/")
  list(TRANSFORM arg_SHIM PREPEND "${arg_FOLDER}/" OUTPUT_VARIABLE shim_sources)

  gpushim_add_slot_library(${target}_cxx ${binding} "${arg_FOLDER}" ${arg_SOURCES})
  if(NOT gpushim_is_committed)
    gpushim_put_headers_first(${target}_cxx ${arg_API})
  endif()
  if(arg_USES)
    target_include_directories(${target}_cxx PUBLIC
      "$<BUILD_INTERFACE:$<TARGET_PROPERTY:${target}_folders,INTERFACE_INCLUDE_DIRECTORIES>>")
  endif()

  gpushim_add_shim_library(${target} "${shim_sources}" ${target}_cxx)
  if(major.cpp IN_LIST arg_SHIM)
    gpushim_keep_major(${target} ${binding})
  endif()
  if(DEFINED arg_MAJOR)
    # With this, another major's header refuses the calls that this shim would get wrong.
    string(TOUPPER ${arg_API} api)
    target_compile_definitions(${target} INTERFACE GPUSHIM_${api}_SHIM=${arg_MAJOR})
  endif()
  # Two shims of one API define the same symbols. This makes that an error at configure time.
  set_target_properties(${target} PROPERTIES
    INTERFACE_GPUSHIM_${arg_API}_SHIM ${binding}
    COMPATIBLE_INTERFACE_STRING GPUSHIM_${arg_API}_SHIM
    GPUSHIM_API ${arg_API} GPUSHIM_DEFAULT ${arg_DEFAULT} GPUSHIM_FOLDER "${arg_FOLDER}"
    GPUSHIM_USES "${arg_USES}")

  add_library(${target}_vendor_headers INTERFACE)
  target_include_directories(${target}_vendor_headers
    INTERFACE "$<BUILD_INTERFACE:${arg_FOLDER}/vendor>")
  target_link_libraries(${target}_vendor_headers INTERFACE ${target})

  foreach(suffix "" _cxx _vendor_headers)
    set_target_properties(${target}${suffix} PROPERTIES EXPORT_NAME ${binding}${suffix})
    gpushim_give_name(gpushim::${binding}${suffix} ${target}${suffix} ${arg_API})
    if(arg_DEFAULT)
      gpushim_give_name(gpushim::${arg_API}${suffix} ${target}${suffix} ${arg_API})
    endif()
  endforeach()
endfunction()
