# The install rules, with a CMake package and pkg-config files that work from any prefix.
include(CMakePackageConfigHelpers)

set(package_folder "${CMAKE_INSTALL_LIBDIR}/cmake/gpushim")
set(data_folder "${CMAKE_INSTALL_DATADIR}/gpushim")
set(staging "${PROJECT_BINARY_DIR}/package")

file(RELATIVE_PATH pc_to_includes "${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig" "${CMAKE_INSTALL_FULL_INCLUDEDIR}")
function(gpushim_install_pc name description requires libs cflags)
  configure_file(cmake/gpushim.pc.in "${staging}/${name}.pc" @ONLY)
  install(FILES "${staging}/${name}.pc" DESTINATION "${CMAKE_INSTALL_LIBDIR}/pkgconfig")
endfunction()

install(TARGETS gpushim_runtime gpushim_trace EXPORT gpushim INCLUDES DESTINATION "${CMAKE_INSTALL_INCLUDEDIR}")
install(DIRECTORY runtime/include/ TYPE INCLUDE)
list(TRANSFORM CMAKE_DL_LIBS PREPEND " -l" OUTPUT_VARIABLE dl)
gpushim_install_pc(gpushim "The runtime, for a binding of your own" ""
  "-L\${libdir} -lgpushim_runtime${dl}" "-I\${includedir}")

# The linker passes over those of the bindings that are not linked.
list(TRANSFORM gpushim_bindings REPLACE ".+" ",-u,gpushim_\\0_tracing" OUTPUT_VARIABLE tracing)
list(JOIN tracing "" tracing)
gpushim_install_pc(gpushim-trace "Logs calls when GPUSHIM_TRACE is set" gpushim
  "-L\${libdir} -Wl,-u,gpushim_detail_tracer${tracing} -lgpushim_trace ${gpushim_trace_needs}" -DGPUSHIM_TRACING)

set(default_aliases "")
foreach(binding IN LISTS gpushim_bindings)
  set(target gpushim_${binding})
  foreach(property API DEFAULT FOLDER)
    get_target_property(${property} ${target} GPUSHIM_${property})
  endforeach()
  get_target_property(definition ${target} INTERFACE_COMPILE_DEFINITIONS)
  set(cflags "")
  if(definition)
    set(cflags -D${definition})
  endif()
  set(vendor gpushim/vendor/${binding})
  install(TARGETS ${target} ${target}_cxx EXPORT gpushim)
  install(TARGETS ${target}_vendor_headers EXPORT gpushim
    INCLUDES DESTINATION "${CMAKE_INSTALL_INCLUDEDIR}/${vendor}")
  install(DIRECTORY "${FOLDER}/include/" TYPE INCLUDE)
  install(DIRECTORY "${FOLDER}/vendor/" DESTINATION "${CMAKE_INSTALL_INCLUDEDIR}/${vendor}")

  set(archive ${target})
  if(GPUSHIM_BUILD_SHARED)
    install(TARGETS ${target}_shared EXPORT gpushim INCLUDES DESTINATION "${CMAKE_INSTALL_INCLUDEDIR}")
    if(TARGET ${target}_major)
      install(TARGETS ${target}_major EXPORT gpushim)
    endif()
    # Under its own name, the linker would prefer the shared library.
    set(archive ${target}_static)
    file(MAKE_DIRECTORY "${staging}")
    file(CREATE_LINK lib${target}.a "${staging}/lib${archive}.a" SYMBOLIC)
    install(FILES "${staging}/lib${archive}.a" TYPE LIB)
  endif()

  # As gpushim_keep_major does. NVIDIA's packages are also given to nvcc, which refuses the option.
  set(keep_major "")
  set(major_archive "")
  if(EXISTS "${FOLDER}/major.cpp" AND NOT API MATCHES "^(cu|nv|nccl)" AND CMAKE_EXECUTABLE_FORMAT STREQUAL ELF)
    set(keep_major " -Wl,-u,gpushim_lib_${binding}_mark")
    set(major_archive " -l${target}_major")
  endif()

  set(names ${binding})
  if(DEFAULT)
    list(APPEND names ${API})
    list(APPEND default_aliases ${API}:${binding})
  endif()
  foreach(name IN LISTS names)
    gpushim_install_pc(gpushim-${name}-cxx "The C++ wrappers of ${binding}" gpushim
      "-L\${libdir} -l${target}_cxx" "")
    gpushim_install_pc(gpushim-${name} "The C shim of ${binding}" gpushim-${binding}-cxx
      "-L\${libdir} -l${archive}${keep_major}" "${cflags}")
    if(GPUSHIM_BUILD_SHARED)
      gpushim_install_pc(gpushim-${name}-shared "The shim of ${binding} as a shared library" ""
        "-L\${libdir} -l${target}${major_archive}${keep_major}" "-I\${includedir} -DGPUSHIM_SHARED ${cflags}")
    endif()
    gpushim_install_pc(gpushim-${name}-vendor-headers "${binding} under the vendor's file names"
      gpushim-${binding} "" "-I\${includedir}/${vendor}")
  endforeach()
  if(TARGET gpushim-gen)
    install(DIRECTORY "${FOLDER}/" DESTINATION "${data_folder}/generated/${binding}"
      PATTERN vendor EXCLUDE)
  endif()
endforeach()

if(TARGET gpushim_compute)
  install(TARGETS gpushim_compute EXPORT gpushim)
  install(DIRECTORY compute/include/ TYPE INCLUDE)
  gpushim_install_pc(gpushim-compute "One C++ interface to CUDA, HIP and OpenCL"
    "gpushim-cuda-cxx gpushim-nvrtc-cxx gpushim-hip-cxx gpushim-hiprtc-cxx gpushim-opencl-cxx"
    "-L\${libdir} -lgpushim_compute -pthread" "")
endif()
if(TARGET gpushim_tool)
  install(TARGETS gpushim_tool)
endif()
if(TARGET gpushim-gen)
  # The run path is libclang's folder, where the system's loader does not know it.
  set_target_properties(gpushim-gen PROPERTIES EXPORT_NAME gen INSTALL_RPATH_USE_LINK_PATH ON)
  install(TARGETS gpushim-gen EXPORT gpushim)
  install(DIRECTORY runtime/include runtime/src DESTINATION "${data_folder}/runtime")
  install(DIRECTORY generator/specs DESTINATION "${data_folder}/generator"
    PATTERN lint*.cpp EXCLUDE PATTERN .clang-tidy EXCLUDE)
endif()
install(FILES CONTRIBUTING.md LICENSE README.md TYPE DOC)
install(DIRECTORY docs TYPE DOC)

install(EXPORT gpushim NAMESPACE gpushim:: FILE gpushimTargets.cmake DESTINATION "${package_folder}")
configure_file(cmake/gpushimConfig.cmake.in "${staging}/gpushimConfig.cmake" @ONLY)
# Each release keeps all that the earlier ones had.
write_basic_package_version_file("${staging}/gpushimConfigVersion.cmake" COMPATIBILITY AnyNewerVersion)
install(FILES cmake/AddBinding.cmake cmake/Targets.cmake cmake/Tracers.cmake
  "${staging}/gpushimConfig.cmake" "${staging}/gpushimConfigVersion.cmake" DESTINATION "${package_folder}")
