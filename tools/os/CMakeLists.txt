# What the command and the drop-in SDK's nvcc need from the operating system.
if(WIN32)
  set(sources windows/child.cpp windows/command.cpp windows/paths.cpp windows/process.cpp
    windows/win32.cpp)
else()
  set(sources posix/child.cpp posix/command.cpp posix/paths.cpp posix/process.cpp)
endif()
add_library(gpushim_tool_os STATIC EXCLUDE_FROM_ALL ${sources})
target_compile_features(gpushim_tool_os PUBLIC cxx_std_17)
target_include_directories(gpushim_tool_os INTERFACE ..)
target_link_libraries(gpushim_tool_os PRIVATE $<$<BOOL:${WIN32}>:shell32>)
gpushim_unify_by_folder(gpushim_tool_os)
