add_library(gpushim_compute STATIC ${gpushim_on_demand}
  src/arguments.cpp src/array.cpp src/binary.cpp src/buffer.cpp src/build.cpp src/cache.cpp
  src/cache_key.cpp src/cache_migration.cpp src/context.cpp src/devices.cpp src/driver.cpp
  src/environment.cpp src/failure.cpp src/fill.cpp src/grid.cpp src/kernel.cpp src/lookup.cpp
  src/pool.cpp src/program.cpp src/queue.cpp src/range.cpp src/shape.cpp src/signatures.cpp
  src/split.cpp src/type_probe.cpp src/types.cpp src/view.cpp src/backends/cuda.cpp
  src/backends/deferred_releases.cpp src/backends/hip.cpp src/backends/hiprtc.cpp
  src/backends/nvrtc.cpp src/backends/opencl.cpp src/backends/opencl_devices.cpp
  src/backends/opencl_kernels.cpp src/backends/opencl_pinned.cpp src/backends/opencl_programs.cpp
  src/backends/opencl_sub_buffers.cpp src/backends/toolkit_headers.cpp src/source/includes.cpp
  src/source/kernel_text.cpp src/source/library.cpp src/source/library_cooperation.cpp
  src/source/library_data.cpp src/source/library_standard.cpp src/source/portable_source.cpp
  src/source/prelude.cpp src/source/rewrite.cpp src/source/survey.cpp src/source/tokens.cpp)
add_library(gpushim::compute ALIAS gpushim_compute)
gpushim_enable_warnings(gpushim_compute)
target_compile_features(gpushim_compute PUBLIC cxx_std_17)
target_include_directories(gpushim_compute
  PUBLIC "$<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>")
find_package(Threads REQUIRED)
# It links no C shim, so a program can also link the vendors' own libraries.
target_link_libraries(gpushim_compute PUBLIC gpushim::runtime PRIVATE gpushim::cuda_cxx
  gpushim::nvrtc_cxx gpushim::hip_cxx gpushim::hiprtc_cxx gpushim::opencl_cxx ${CMAKE_THREAD_LIBS_INIT}
  ${CMAKE_DL_LIBS})
# A unity build takes a third of the time, and lets the compiler inline across a launch's files.
set_target_properties(gpushim_compute PROPERTIES EXPORT_NAME compute
  POSITION_INDEPENDENT_CODE ON CXX_VISIBILITY_PRESET hidden VISIBILITY_INLINES_HIDDEN ON
  UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
if(MSVC)
  target_compile_options(gpushim_compute PRIVATE /EHsc)
  target_compile_definitions(gpushim_compute PRIVATE _CRT_SECURE_NO_WARNINGS)
else()
  target_compile_options(gpushim_compute PRIVATE -fexceptions -ffunction-sections -fdata-sections
    "-fmacro-prefix-map=${PROJECT_SOURCE_DIR}=gpushim")
endif()
