gpushim_add_static_library(gpushim_runtime
  src/calls.cpp src/complaint.cpp src/explain.cpp src/folders.cpp src/judge.cpp src/library.cpp
  src/names.cpp src/os_elf.cpp src/os_posix.cpp src/override.cpp src/search.cpp src/settings.cpp
  src/symbols.cpp src/text.cpp)
target_include_directories(gpushim_runtime PUBLIC include)
target_link_libraries(gpushim_runtime PRIVATE ${CMAKE_DL_LIBS})

list(JOIN GPUSHIM_LIBRARY_FOLDERS ":" folders)
string(REGEX REPLACE "([\\\"])" "\\\\\\1" folders "${folders}")
set_source_files_properties(src/folders.cpp PROPERTIES
  COMPILE_DEFINITIONS "GPUSHIM_PACKAGER_FOLDERS=\"${folders}\"")
