# Programs with no word of gpushim in them. Only the link lines say it.
cmake_minimum_required(VERSION 3.22)
project(consumer LANGUAGES C CXX)
find_package(gpushim CONFIG REQUIRED)

add_executable(driver_theirs driver.c)
target_include_directories(driver_theirs SYSTEM PRIVATE "${TOOLKIT}/include")
target_link_libraries(driver_theirs PRIVATE gpushim::cuda)

add_executable(driver_ours driver.c)
target_link_libraries(driver_ours PRIVATE gpushim::cuda_vendor_headers)

add_executable(opencl_theirs opencl.cpp)
target_link_libraries(opencl_theirs PRIVATE gpushim::opencl)

add_executable(opencl_ours opencl.cpp)
target_link_libraries(opencl_ours PRIVATE gpushim::opencl_vendor_headers)
