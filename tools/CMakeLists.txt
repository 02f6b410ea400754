# What the tool's own files and each of its back ends are built with.
add_library(gpushim_tool_options INTERFACE)
target_compile_features(gpushim_tool_options INTERFACE cxx_std_17)
target_include_directories(gpushim_tool_options INTERFACE .)
if(NOT MSVC)
  # Keeps the build's folder out of the messages.
  target_compile_options(gpushim_tool_options INTERFACE "-fmacro-prefix-map=${PROJECT_SOURCE_DIR}/=")
endif()

add_executable(gpushim_tool backend.cpp info.cpp isolate.cpp json.cpp main.cpp options.cpp smoke.cpp
  vector_add.cpp "${CMAKE_CURRENT_BINARY_DIR}/backends.cpp")
set_target_properties(gpushim_tool PROPERTIES OUTPUT_NAME gpushim)
target_compile_definitions(gpushim_tool PRIVATE GPUSHIM_VERSION="${PROJECT_VERSION}")
target_link_libraries(gpushim_tool PRIVATE gpushim_tool_options gpushim::trace)
gpushim_enable_warnings(gpushim_tool)

set(declarations "")
set(rows "")
foreach(api cuda nvrtc nvjitlink opencl hip hiprtc comgr)
  foreach(binding IN LISTS gpushim_bindings)
    if(NOT binding MATCHES "^${api}[0-9]+$")
      continue()
    endif()
    set(backend gpushim_tool_${binding})
    add_library(${backend} OBJECT backends/${api}.cpp)
    target_compile_definitions(${backend} PRIVATE GPUSHIM_TOOL_BINDING=${binding}
      GPUSHIM_TOOL_HEADER="gpushim/${binding}.hpp" GPUSHIM_TOOL_OPERATIONS=${binding}_operations)
    target_link_libraries(${backend} PUBLIC gpushim::${binding}_cxx PRIVATE gpushim_tool_options)
    gpushim_enable_warnings(${backend})
    target_link_libraries(gpushim_tool PRIVATE ${backend})

    get_target_property(is_default gpushim_${binding} GPUSHIM_DEFAULT)
    string(TOLOWER ${is_default} is_default)
    string(APPEND declarations "#include <gpushim/${binding}_loader.h>\n"
      "extern \"C\" const char gpushim_${binding}_symbols[];\n"
      "namespace gpushim::tool { Operations ${binding}_operations(); }\n")
    string(APPEND rows "      {\"${api}\", \"${binding}\", ${is_default}, gpushim_lib_${binding}, "
      "gpushim_${binding}_symbols, ${binding}_operations},\n")
  endforeach()
endforeach()
configure_file(backends.cpp.in backends.cpp @ONLY)
