// Gives clang-tidy the supplements, which are otherwise compiled only inside generated headers.
#define NVRTC_GET_TYPE_NAME 1
#define CUDA_API_PER_THREAD_DEFAULT_STREAM
#include <gpushim/cuda.h>
#include <gpushim/hip.h>
#include <gpushim/nvrtc.h>
#include <gpushim/opencl.h>
#include <gpushim/detail/platform_guard.hpp>

#undef cuGetProcAddress_v2
#define GPUSHIM_DETAIL_SCOPE

#include "opencl/former_guards.h"
#include "opencl/unaligned.h"
#include "opencl/without_gnu.h"

#include "hip/math_header.h"
#include "shared/complex.h"
#include "shared/half_conversions.h"

enum cl_half_rounding_mode : int;
#include "hip/bfloat16.h"
#include "hip/complex.h"
#include "opencl/half.h"

namespace c_parts {
#include "cuda/get_proc_address.h"
#include "hip/make_structs.h"
#include "hip/vector_types.h"

struct dim3 {
  uint32_t x, y, z;
#include "hip/dim3.hpp"
};
}  // namespace c_parts

namespace cxx_parts {
#include "cuda/get_proc_address.hpp"
#include "hip/channel_descriptors.hpp"
#include "shared/block_size_search.hpp"

#include "hip/overloads.hpp"
#include "nvrtc/type_name.h"
#include "opencl/platforms.hpp"
}  // namespace cxx_parts
