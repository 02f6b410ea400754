# A project that embeds gpushim as the README shows, for timing its build.
cmake_minimum_required(VERSION 3.22)
project(consumer C CXX)
add_subdirectory("${GPUSHIM_SOURCE}" gpushim)

add_executable(app ../readme.c)
target_link_libraries(app PRIVATE gpushim::cuda)

file(WRITE "${PROJECT_BINARY_DIR}/header_only.cpp" "#include <gpushim/cuda.hpp>\n")
add_library(header_only OBJECT "${PROJECT_BINARY_DIR}/header_only.cpp")
target_compile_features(header_only PRIVATE cxx_std_17)
target_link_libraries(header_only PRIVATE gpushim::cuda_cxx)
