# Stand-ins for the libraries that the programs load. Each one's soname is its file's name.
function(add_stand_in path source)
  string(MAKE_C_IDENTIFIER "compat_0_1_${path}" target)
  cmake_path(GET path PARENT_PATH folder)
  cmake_path(GET path FILENAME name)
  add_library(${target} SHARED ${source})
  target_compile_definitions(${target} PRIVATE ${ARGN})
  target_include_directories(${target} SYSTEM PRIVATE ../sdks)
  set_target_properties(${target} PROPERTIES PREFIX "" SUFFIX "" OUTPUT_NAME ${name}
    LIBRARY_OUTPUT_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}/${folder}" SKIP_BUILD_RPATH ON)
  add_dependencies(compat_0_1_libraries ${target})
endfunction()

add_custom_target(compat_0_1_libraries)

foreach(name libcuda.so.1 libnvrtc.so.12 libnvrtc.so.13 libnvJitLink.so.12 libnvJitLink.so.13
    libOpenCL.so.1 libamdhip64.so.6 libamdhip64.so.7 libhiprtc.so.6 libhiprtc.so.7
    libamd_comgr.so.2 libamd_comgr.so.3)
  add_stand_in(vendor/${name} vendor.c)
endforeach()
add_stand_in(newer/libnvrtc.so.99 vendor.c)
add_stand_in(stub/libcuda.so.1 vendor.c STUB)
add_stand_in(hanging/libcuda.so.1 vendor.c HANGING)
add_stand_in(needy/libcuda.so.1 vendor.c NEEDY)
target_link_libraries(compat_0_1_needy_libcuda_so_1 PRIVATE compat_0_1_own_libtally_so_1)

add_stand_in(own/libtally.so.1 tally.c)
add_stand_in(own/libgizmo.so.2 gizmo.c VERSION=2010)
add_stand_in(own/libgizmo-data.so.2.1 kit.c)
add_stand_in(own/libmeter.so.3 meter.c)
add_stand_in(older/libgizmo.so.2 gizmo.c VERSION=2000)
add_stand_in(older/libgizmo.so.1 gizmo.c VERSION=1040)
add_stand_in(newer/libgizmo.so.3 gizmo.c VERSION=3000)
add_stand_in(stub/libgizmo.so.2 gizmo.c VERSION=2010 STUB)
add_stand_in(packaged/libkit.so.2 kit.c)
