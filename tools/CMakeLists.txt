add_executable(gpushim_tool main.cpp isolate.cpp json.cpp options.cpp
  smoke/comgr.cpp smoke/hip.cpp smoke/nvidia.cpp smoke/opencl.cpp smoke/smoke.cpp
  smoke/vector_add.cpp)
set_target_properties(gpushim_tool PROPERTIES OUTPUT_NAME gpushim)
target_compile_features(gpushim_tool PRIVATE cxx_std_17)
target_compile_definitions(gpushim_tool PRIVATE GPUSHIM_VERSION="${PROJECT_VERSION}")
target_include_directories(gpushim_tool PRIVATE .)
target_link_libraries(gpushim_tool PRIVATE
  gpushim::cuda_cxx gpushim::nvrtc_cxx gpushim::nvjitlink_cxx gpushim::opencl_cxx
  gpushim::hip_cxx gpushim::hiprtc_cxx gpushim::comgr_cxx)
if(NOT MSVC)
  # Keeps the build's folder out of the messages.
  target_compile_options(gpushim_tool PRIVATE "-fmacro-prefix-map=${PROJECT_SOURCE_DIR}/=")
endif()
gpushim_enable_warnings(gpushim_tool)
