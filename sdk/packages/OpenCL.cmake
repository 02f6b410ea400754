include("${CMAKE_CURRENT_LIST_DIR}/../OpenCLHeaders/OpenCLHeadersConfig.cmake")
