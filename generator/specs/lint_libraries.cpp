// The same as lint.cpp for the vendors' other libraries.
#include <gpushim/cublas.h>
#include <gpushim/cublaslt.h>
#include <gpushim/cufile.h>
#include <gpushim/hsa.h>
#include <gpushim/level_zero.h>

#include "cufile/without_glibc.h"
#include "hipfft/size_type.h"

#define GPUSHIM_DETAIL_CUDART12_DECLARED
#define GPUSHIM_DETAIL_SCOPE
#define GPUSHIM_DETAIL_STATUS_CASES \
  case CU_FILE_SUCCESS:             \
    return "CU_FILE_SUCCESS";

namespace c_parts {
#include "cublas/emulation_types.h"
#include "cublaslt/init.h"
#include "cufile/status_text.h"
#include "cupti/old_types.h"
#include "hsa/flags.h"
#include "level_zero/defaults.h"
}  // namespace c_parts

namespace cxx_parts {
#include "cublas/overloads.hpp"
}  // namespace cxx_parts
