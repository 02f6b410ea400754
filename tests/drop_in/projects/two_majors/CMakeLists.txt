# Two libraries of the given KIND each link another major privately. An old version of CMake is named
# on purpose: under its policies, a private dependency's link options are dropped.
cmake_minimum_required(VERSION 3.16)
project(two_majors LANGUAGES C)
find_package(gpushim CONFIG REQUIRED)
foreach(major 2 3)
  add_library(user${major} ${KIND} user.c)
  target_compile_definitions(user${major} PRIVATE USER=user${major})
  target_link_libraries(user${major} PRIVATE gpushim::comgr${major}${SUFFIX})
endforeach()
add_executable(main main.c)
target_link_libraries(main user2 user3)
