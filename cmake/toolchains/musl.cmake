# Linux with musl on this processor, with Debian's musl-tools. It builds the bindings and the tracer,
# which link no C++ library, and not the compute layer or the gpushim command. On a system whose own
# C library is musl, no toolchain file is needed.
set(CMAKE_C_COMPILER musl-gcc)
set(CMAKE_CXX_COMPILER "${CMAKE_CURRENT_LIST_DIR}/musl-g++")
