set(HIP_PLATFORM amd)
set(HIP_COMPILER clang)
set(HIP_RUNTIME rocclr)
set(HIP_INCLUDE_DIR "${hip_INCLUDE_DIR}")
set(HIP_INCLUDE_DIRS "${hip_INCLUDE_DIR}")
set(HIP_LIBRARIES ${hip_LIBRARIES})

# It compiles C++ sources as HIP, which needs ROCm's compiler and headers.
if(NOT TARGET hip::device)
  add_library(hip::device INTERFACE IMPORTED)
  set_property(TARGET hip::device PROPERTY INTERFACE_LINK_LIBRARIES hip::host)
  set_property(TARGET hip::device PROPERTY INTERFACE_COMPILE_OPTIONS "$<$<COMPILE_LANGUAGE:CXX>:-xhip>")
  foreach(gpushim_gpu ${GPU_TARGETS} ${AMDGPU_TARGETS})
    set_property(TARGET hip::device APPEND PROPERTY
      INTERFACE_COMPILE_OPTIONS "$<$<COMPILE_LANGUAGE:CXX>:--offload-arch=${gpushim_gpu}>")
  endforeach()
endif()
