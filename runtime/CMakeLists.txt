gpushim_add_static_library(gpushim_runtime
  src/calls.cpp src/complaint.cpp src/explain.cpp src/folders.cpp src/handler.cpp src/judge.cpp
  src/library.cpp src/names.cpp src/naming.cpp src/override.cpp src/search.cpp src/settings.cpp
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
string(REPLACE ";" "\\073" folders "${folders}")  # CMake would split the definition at a plain one.
set_source_files_properties(src/folders.cpp PROPERTIES
  COMPILE_DEFINITIONS "GPUSHIM_PACKAGER_FOLDERS=\"${folders}\"")
