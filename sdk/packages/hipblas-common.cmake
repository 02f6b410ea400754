if(NOT TARGET roc::hipblas-common)
  add_library(roc::hipblas-common INTERFACE IMPORTED)
  set_property(TARGET roc::hipblas-common PROPERTY INTERFACE_INCLUDE_DIRECTORIES "${hipblas-common_INCLUDE_DIR}")
endif()
