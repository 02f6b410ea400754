cmake_minimum_required(VERSION 3.22)
project(consumer LANGUAGES CXX)
find_package(gpushim CONFIG REQUIRED)
add_executable(main "${GPUSHIM_SOURCE}/examples/pick_backend.cpp")
target_link_libraries(main PRIVATE gpushim::compute)

add_library(plugin MODULE "${GPUSHIM_SOURCE}/examples/pick_backend.cpp")
target_link_libraries(plugin PRIVATE gpushim::compute)
set_target_properties(plugin PROPERTIES CXX_VISIBILITY_PRESET hidden)
