include("${CMAKE_CURRENT_LIST_DIR}/../hipblas-common/hipblas-commonConfig.cmake")
