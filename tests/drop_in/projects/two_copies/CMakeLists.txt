# Each dependency brings gpushim in the way that FIRST or SECOND names.
cmake_minimum_required(VERSION 3.22)
project(two_copies LANGUAGES C CXX)
foreach(name FIRST SECOND)
  add_subdirectory(dependency ${name})
endforeach()
add_executable(main main.c)
target_link_libraries(main FIRST SECOND)
