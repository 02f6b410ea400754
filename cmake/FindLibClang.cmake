# Finds libclang's C API as LibClang::LibClang. LibClang_ROOT names a particular LLVM.
file(GLOB prefixes /usr/lib/llvm-*)
list(SORT prefixes COMPARE NATURAL ORDER DESCENDING)
find_path(LibClang_INCLUDE_DIR clang-c/Index.h HINTS ${prefixes} PATH_SUFFIXES include)
find_library(LibClang_LIBRARY clang HINTS "${LibClang_INCLUDE_DIR}/.." PATH_SUFFIXES lib)

include(FindPackageHandleStandardArgs)
find_package_handle_standard_args(LibClang REQUIRED_VARS LibClang_LIBRARY LibClang_INCLUDE_DIR)

if(LibClang_FOUND AND NOT TARGET LibClang::LibClang)
  add_library(LibClang::LibClang SHARED IMPORTED)
  set_target_properties(LibClang::LibClang PROPERTIES
    IMPORTED_LOCATION "${LibClang_LIBRARY}" INTERFACE_INCLUDE_DIRECTORIES "${LibClang_INCLUDE_DIR}")
endif()
