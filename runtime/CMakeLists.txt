gpushim_add_static_library(gpushim_runtime
  src/calls.cpp src/library.cpp src/names.cpp src/os_posix.cpp src/search.cpp src/text.cpp)
target_include_directories(gpushim_runtime PUBLIC include)
target_link_libraries(gpushim_runtime PRIVATE ${CMAKE_DL_LIBS})
