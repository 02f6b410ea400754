if(NOT TARGET OpenCL::Headers)
  add_library(OpenCL::Headers INTERFACE IMPORTED)
  set_property(TARGET OpenCL::Headers PROPERTY INTERFACE_INCLUDE_DIRECTORIES "${OpenCLHeaders_INCLUDE_DIR}")
endif()
