gpushim_add_static_library(gpushim_runtime
  src/calls.cpp src/complaint.cpp src/explain.cpp src/family.cpp src/folders.cpp src/handler.cpp
  src/judge.cpp src/layers.cpp src/library.cpp src/names.cpp src/naming.cpp src/override.cpp src/search.cpp src/settings.cpp
  src/symbols.cpp src/text.cpp)
if(WIN32)
  target_sources(gpushim_runtime PRIVATE src/os_pe.cpp src/os_windows.cpp src/os_windows_files.cpp)
elseif(APPLE)
  target_sources(gpushim_runtime PRIVATE src/os_macos.cpp src/os_posix.cpp)
else()
  target_sources(gpushim_runtime PRIVATE src/os_elf.cpp src/os_linux.cpp src/os_posix.cpp)
endif()
add_library(gpushim::runtime ALIAS gpushim_runtime)
set_target_properties(gpushim_runtime PROPERTIES EXPORT_NAME runtime)
target_include_directories(gpushim_runtime
  PUBLIC "$<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>")
target_link_libraries(gpushim_runtime PRIVATE ${CMAKE_DL_LIBS})

string(REGEX REPLACE "([\\\"])" "\\\\\\1" folders "${GPUSHIM_LIBRARY_FOLDERS}")
list(REMOVE_ITEM folders "")
list(TRANSFORM folders APPEND "\\000")
list(JOIN folders "" folders)
set_source_files_properties(src/folders.cpp PROPERTIES
  COMPILE_DEFINITIONS "GPUSHIM_PACKAGER_FOLDERS=\"${folders}\"")

# The PLT and unwind tables would be a quarter of the runtime. Only a failure handler throws through
# any of it, and debuggers get their tables from -g.
if(CMAKE_EXECUTABLE_FORMAT STREQUAL ELF)
  target_compile_options(gpushim_runtime PRIVATE -fno-plt)
  get_target_property(sources gpushim_runtime SOURCES)
  list(REMOVE_ITEM sources src/calls.cpp)
  set_source_files_properties(${sources} PROPERTIES
    COMPILE_OPTIONS "$<$<NOT:$<CONFIG:Debug>>:-fno-asynchronous-unwind-tables;-fno-unwind-tables>")
endif()

gpushim_add_static_library(gpushim_trace src/trace/call.cpp src/trace/line.cpp src/trace/log.cpp
  src/trace/start.cpp src/trace/system_$<IF:$<BOOL:${WIN32}>,windows,posix>.cpp)
add_library(gpushim::trace ALIAS gpushim_trace)
target_compile_definitions(gpushim_trace PRIVATE GPUSHIM_TRACING)
target_link_libraries(gpushim_trace PUBLIC gpushim::runtime)
if(NOT MSVC)
  target_compile_options(gpushim_trace PRIVATE $<$<NOT:$<CONFIG:Debug>>:-O2>)
endif()
# Each binding that the same target links sees this, and has the linker take its tracing functions.
set_target_properties(gpushim_trace PROPERTIES EXPORT_NAME trace
  INTERFACE_GPUSHIM_TRACED ON COMPATIBLE_INTERFACE_BOOL GPUSHIM_TRACED)
gpushim_keep_symbol(gpushim_trace gpushim_detail_tracer 1)
