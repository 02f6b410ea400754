# Each source under src/os/ is empty on the systems that it is not for, as a bundle needs it to be.
gpushim_add_static_library(gpushim_runtime
  src/call/failures.cpp src/call/first_call.cpp src/call/format1.cpp src/call/handler.cpp
  src/call/library.cpp src/call/outcomes.cpp src/call/overrides.cpp src/call/platforms.cpp
  src/call/queries.cpp src/call/settings.cpp src/call/thread_failures.cpp
  src/report/copies.cpp src/report/enum_names.cpp src/report/failed_search.cpp
  src/report/missing_function.cpp src/report/wrong_major.cpp
  src/search/candidate_check.cpp src/search/environments.cpp src/search/file_names.cpp
  src/search/forced_source.cpp src/search/hidden_needs.cpp src/search/major_versions.cpp
  src/search/same_sdk.cpp src/search/search.cpp src/search/search_paths.cpp src/search/siblings.cpp
  src/search/symbols.cpp src/search/system_search.cpp
  src/support/arena.cpp src/support/paths.cpp src/support/text.cpp src/support/version.cpp)
if(WIN32)
  target_sources(gpushim_runtime PRIVATE src/os/windows/files.cpp src/os/windows/libraries.cpp
    src/os/windows/pe_file.cpp src/os/windows/process.cpp src/os/windows/unicode.cpp)
else()
  target_sources(gpushim_runtime PRIVATE
    src/os/posix/dlopen.cpp src/os/posix/files.cpp src/os/posix/process.cpp)
endif()
if(APPLE)
  target_sources(gpushim_runtime PRIVATE src/os/macos/libraries.cpp)
elseif(NOT WIN32)
  target_sources(gpushim_runtime PRIVATE
    src/os/linux/elf_file.cpp src/os/linux/exports.cpp src/os/linux/library_path.cpp
    src/os/linux/loaded_libraries.cpp src/os/linux/loader_cache.cpp src/os/linux/musl_library_path.cpp
    src/os/linux/musl_names.cpp src/os/linux/own_paths.cpp src/os/linux/processor_subfolders.cpp
    src/os/linux/symbol_table.cpp)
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
set_source_files_properties(src/search/search_paths.cpp PROPERTIES
  COMPILE_DEFINITIONS "GPUSHIM_PACKAGER_FOLDERS=\"${folders}\"")

gpushim_add_static_library(gpushim_trace
  src/trace/call.cpp src/trace/crashes.cpp src/trace/event.cpp src/trace/filter.cpp src/trace/hooks.cpp
  src/trace/json_file.cpp src/trace/line.cpp src/trace/log.cpp src/trace/start.cpp)
foreach(source trace_crashes.cpp trace_file.cpp tracing.cpp)
  target_sources(gpushim_trace PRIVATE src/os/$<IF:$<BOOL:${WIN32}>,windows,posix>/${source})
endforeach()
add_library(gpushim::trace ALIAS gpushim_trace)
target_compile_definitions(gpushim_trace PRIVATE GPUSHIM_TRACING)
target_link_libraries(gpushim_trace PUBLIC gpushim::runtime)
if(NOT MSVC)
  target_compile_options(gpushim_trace PRIVATE $<$<NOT:$<CONFIG:Debug>>:-O2>)
endif()
if(CMAKE_SYSTEM_NAME STREQUAL Linux)
  # Binding a function of libc lazily would take kilobytes of a traced call's stack.
  target_compile_options(gpushim_trace PRIVATE -fno-plt)
  # Before glibc 2.34, its thread keys and signal masks are in a library of their own.
  set(gpushim_trace_needs -lpthread PARENT_SCOPE)
  target_link_libraries(gpushim_trace PRIVATE -lpthread)
endif()
# Each binding that the same target links sees this, and has the linker take its tracing functions.
set_target_properties(gpushim_trace PROPERTIES EXPORT_NAME trace
  INTERFACE_GPUSHIM_TRACED ON COMPATIBLE_INTERFACE_BOOL GPUSHIM_TRACED)
gpushim_keep_symbol(gpushim_trace gpushim_detail_tracer 1)

if(GPUSHIM_BUILD_SHARED)
  gpushim_add_shared_objects(gpushim_shared_runtime gpushim_runtime)
  gpushim_add_shared_objects(gpushim_shared_trace gpushim_trace)
endif()
