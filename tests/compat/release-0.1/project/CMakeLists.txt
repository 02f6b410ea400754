# A user's project that names every target. It takes gpushim from GPUSHIM_SOURCE if that is set, and
# otherwise from an installation.
cmake_minimum_required(VERSION 3.22)
project(consumer LANGUAGES C CXX)
set(CMAKE_CXX_STANDARD 17)

if(GPUSHIM_SOURCE)
  add_subdirectory("${GPUSHIM_SOURCE}" gpushim)
else()
  find_package(gpushim 0.1 CONFIG REQUIRED)
endif()

cmake_path(GET CMAKE_CURRENT_SOURCE_DIR PARENT_PATH release)
set(programs "${release}/programs")

function(add_program name source)
  add_executable(${name} "${programs}/${source}")
  target_link_libraries(${name} PRIVATE ${ARGN})
endfunction()

# Three programs for each name of each binding: use_cuda, use_cuda_cxx and use_cuda_vendor_headers.
file(STRINGS "${release}/names/bindings.txt" rows REGEX "^[a-z]")
foreach(row IN LISTS rows)
  string(REGEX MATCH "([^ ]+) +[^ ]+ +([^ ]+) +([^ ]+) +[^ ]+ +([^ ]+)" row "${row}")
  set(name ${CMAKE_MATCH_1})
  set(macros NAME=${name} API_${CMAKE_MATCH_2} MAJOR=${CMAKE_MATCH_3})
  set(vendor_header ${CMAKE_MATCH_4})
  add_program(use_${name} binding.c gpushim::${name})
  add_program(use_${name}_cxx binding.cpp gpushim::${name}_cxx)
  add_program(use_${name}_vendor_headers binding.c gpushim::${name}_vendor_headers)
  target_compile_definitions(use_${name} PRIVATE ${macros} HEADER=gpushim/${name}.h)
  target_compile_definitions(use_${name}_cxx PRIVATE ${macros} HEADER=gpushim/${name}.hpp)
  target_compile_definitions(use_${name}_vendor_headers PRIVATE ${macros} HEADER=${vendor_header}
    LOADER_HEADER=gpushim/${name}_loader.h)
endforeach()

if(NOT DEFINED GPUSHIM_BUILD_COMPUTE OR GPUSHIM_BUILD_COMPUTE)
  add_program(compute compute.cpp gpushim::compute gpushim::opencl_cxx)
endif()

# Every keyword of gpushim_add_binding.
gpushim_add_binding(kit_lazy NAME kit HEADERS ../sdks/kit/kit.h LIBRARIES libkit.so.1 libkit.so.2
  ON_FAILURE -1 double=-0.5 part_*=0 ONLY kit_* part_* EXCLUDE kit_secret OWN part.h
  FOREIGN kit_base.h INCLUDE_DIRECTORIES ../sdks/kit/more DEFINITIONS KIT_WIDE
  CLANG_ARGS -D KIT_LEVEL=3)
add_program(kit kit.c kit_lazy)

include(tracing.cmake)

if(GPUSHIM_REGENERATED)
  foreach(suffix "" _traced)
    add_program(tally${suffix} tally.c gpushim::tally)
    add_program(gizmo${suffix} gizmo.c gpushim::gizmo_vendor_headers ${CMAKE_DL_LIBS})
    add_program(meter${suffix} meter.cpp gpushim::meter3 gpushim::gizmo2 gpushim::tally_cxx)
  endforeach()
  foreach(name tally gizmo meter)
    target_link_libraries(${name}_traced PRIVATE gpushim::trace)
  endforeach()
endif()

if(NOT GPUSHIM_SOURCE OR GPUSHIM_BUILD_GENERATOR)
  # The generator as a target.
  add_custom_command(OUTPUT gpushim.h gpushim.cpp COMMAND gpushim::gen bundle nvrtc --out .)
  add_custom_target(bundle ALL DEPENDS gpushim.h)
endif()

# The runtime alone, under a folder that `bind` wrote.
file(GLOB tally_sources "${release}/folders/tally/*.cpp")
add_library(tally_by_hand STATIC ${tally_sources})
target_include_directories(tally_by_hand PUBLIC "${release}/folders/tally/include")
target_link_libraries(tally_by_hand PUBLIC gpushim::runtime)
add_program(tally_with_runtime tally.c tally_by_hand)

if(EXPORT_A_LIBRARY)
  add_library(exported STATIC "${programs}/calls_main.c")
  target_link_libraries(exported PRIVATE gpushim::nvrtc12)
  install(TARGETS exported EXPORT consumer)
  install(EXPORT consumer DESTINATION lib/cmake/consumer)
endif()
