cmake_minimum_required(VERSION 3.22)
project(shared LANGUAGES C CXX)
find_package(gpushim CONFIG REQUIRED)

add_library(linked SHARED linked.cpp)
target_compile_features(linked PRIVATE cxx_std_17)
target_link_libraries(linked PRIVATE gpushim::cuda_shared)

add_library(unlinked SHARED unlinked.c)

add_executable(main main.c)
target_link_libraries(main linked unlinked gpushim::opencl_shared gpushim::cuda_shared)
