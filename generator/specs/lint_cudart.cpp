// The same as lint.cpp for the CUDA runtime, which cannot share a file with HIP.
#include <gpushim/cudart.h>

#include <math.h>

#include "shared/complex.h"
#include "shared/half_conversions.h"
#include "shared/half_storage.hpp"

#include "cudart/half.hpp"

#include "cudart/bfloat16.hpp"
#include "cudart/without_gnu.h"
#include "cudart/without_gnu_pragmas.h"

#define GPUSHIM_DETAIL_SCOPE

namespace c_parts {
typedef float2 cuComplex, cuFloatComplex;
typedef double2 cuDoubleComplex;
#include "cudart/complex.h"
#include "cudart/make_structs.h"
#include "cudart/make_vectors.h"

struct dim3 {
  unsigned int x, y, z;
#include "cudart/dim3.hpp"
};
}  // namespace c_parts

namespace cxx_parts {
#include "shared/block_size_search.hpp"

#include "cudart/channel_descriptors.hpp"
#include "cudart/kernel_overloads.hpp"
#include "cudart/memory_overloads.hpp"
}  // namespace cxx_parts
