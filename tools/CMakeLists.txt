# The options that the tool's own files and its smoke checks share.
add_library(gpushim_tool_options INTERFACE)
target_compile_features(gpushim_tool_options INTERFACE cxx_std_17)
target_include_directories(gpushim_tool_options INTERFACE .)
if(NOT MSVC)
  # Keeps the build's folder out of the messages.
  target_compile_options(gpushim_tool_options INTERFACE "-fmacro-prefix-map=${PROJECT_SOURCE_DIR}/=")
endif()

# What backends know about a vendor, but need no binding for, is compiled once.
file(GLOB shared_by_backends CONFIGURE_DEPENDS backends/shared/*.cpp backends/shared/*/*.cpp)
add_executable(gpushim_tool backend.cpp brief_error.cpp copies.cpp device_nodes.cpp diagnosis.cpp
  hidden_devices.cpp info.cpp isolate.cpp json.cpp main.cpp messages.cpp options.cpp output.cpp
  probe.cpp sdk.cpp smoke.cpp vector_add.cpp ${shared_by_backends}
  "${CMAKE_CURRENT_BINARY_DIR}/backends.cpp")
# A generator with several configurations would otherwise add a folder, and move it away from the SDK.
set(programs "${CMAKE_RUNTIME_OUTPUT_DIRECTORY}")
cmake_path(ABSOLUTE_PATH programs BASE_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}")
set_target_properties(gpushim_tool PROPERTIES OUTPUT_NAME gpushim RUNTIME_OUTPUT_DIRECTORY "$<1:${programs}>")
file(RELATIVE_PATH sdk_in_build_tree "${programs}" "${PROJECT_BINARY_DIR}/lib/gpushim/sdk")
target_compile_definitions(gpushim_tool PRIVATE GPUSHIM_VERSION="${PROJECT_VERSION}"
  GPUSHIM_SDK_FROM_PROGRAM="${gpushim_sdk_from_program}" GPUSHIM_SDK_IN_BUILD_TREE="${sdk_in_build_tree}")
target_link_libraries(gpushim_tool PRIVATE gpushim_tool_options gpushim_tool_os gpushim::trace
  ${CMAKE_DL_LIBS} "$<$<BOOL:${WIN32}>:advapi32;setupapi>")
gpushim_unify_by_folder(gpushim_tool)

# Compiles an API's smoke check against one of its bindings. The object defines BINDING_operations().
function(gpushim_add_smoke_check binding source)
  set(check gpushim_tool_${binding})
  add_library(${check} OBJECT ${source})
  target_compile_definitions(${check} PRIVATE GPUSHIM_TOOL_BINDING=${binding}
    GPUSHIM_TOOL_HEADER="gpushim/${binding}.hpp" GPUSHIM_TOOL_OPERATIONS=${binding}_operations)
  target_link_libraries(${check} PRIVATE gpushim::${binding}_cxx gpushim_tool_options)
  gpushim_enable_warnings(${check})
  get_target_property(is_default gpushim_${binding} GPUSHIM_DEFAULT)
  if(NOT is_default)
    # Tools that read the compile commands would check the source once for each major.
    set_property(TARGET ${check} PROPERTY EXPORT_COMPILE_COMMANDS OFF)
  endif()
  target_link_libraries(gpushim_tool PRIVATE ${check})
endfunction()

# Every binding of every API gets a row in backends.cpp, whether or not the API has a smoke check.
file(GLOB smoke_checks CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" backends/*.cpp)
set(declarations "")
set(rows "")
foreach(api IN LISTS gpushim_apis)
  foreach(binding IN LISTS gpushim_bindings)
    if(NOT binding MATCHES "^${api}[0-9]+$")
      continue()
    endif()
    target_link_libraries(gpushim_tool PRIVATE gpushim::${binding}_cxx)
    set(operations no_operations)
    if("backends/${api}.cpp" IN_LIST smoke_checks)
      gpushim_add_smoke_check(${binding} backends/${api}.cpp)
      set(operations ${binding}_operations)
    endif()

    get_target_property(is_default gpushim_${binding} GPUSHIM_DEFAULT)
    string(TOLOWER ${is_default} is_default)
    string(APPEND declarations "#include <gpushim/${binding}_loader.h>\n"
      "extern \"C\" const char gpushim_${binding}_symbols[];\n"
      "namespace gpushim::tool { Operations ${operations}(); }\n")
    string(APPEND rows "      {\"${api}\", \"${binding}\", ${is_default}, gpushim_lib_${binding}, "
      "gpushim_${binding}_symbols, ${operations}},\n")
  endforeach()
endforeach()
configure_file(backends.cpp.in backends.cpp @ONLY)
