add_program(launches launches.cpp gpushim::compute gpushim::hip_cxx gpushim::hip)
gpushim_add_tests(amd_model_tests SOURCES model_test.cpp NEEDS gpushim_tool rocm_tests launches)

# The model is written for exactly this release's headers.
if(NOT EXISTS "${rocm}/usr/include/hsa" OR EXISTS "${rocm}/.stand-in")
  return()
endif()
add_library(amd_model MODULE aql.cpp code_object.cpp dispatch.cpp gpu.cpp hiprtc_hooks.cpp items.cpp
  sdma.cpp twins.cpp)
target_compile_features(amd_model PRIVATE cxx_std_20)
target_compile_options(amd_model PRIVATE -O0)
target_compile_definitions(amd_model PRIVATE __HIP_PLATFORM_AMD__
  TWIN_COMPILER="${CMAKE_CXX_COMPILER}" TWIN_PRELUDE="${CMAKE_CURRENT_SOURCE_DIR}/twin_prelude.hpp")
target_include_directories(amd_model SYSTEM PRIVATE "${rocm}/usr/include")
target_link_libraries(amd_model PRIVATE nlohmann_json::nlohmann_json)
set_target_properties(amd_model PROPERTIES UNITY_BUILD ON LIBRARY_OUTPUT_DIRECTORY "${model}")
gpushim_enable_warnings(amd_model)
add_dependencies(amd_model_tests amd_model)
add_dependencies(drop_in_tests amd_model)
add_dependencies(tool_tests amd_model)

include(Topology.cmake)
write_topology("${model}/topology")
