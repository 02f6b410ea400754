#pragma once

#include <hsa/hsa.h>

#include "gpu.hpp"

namespace amd_model {

// Checks a launch against what the compiler says of its kernel, appends it to the file that
// GPUSHIM_TEST_DISPATCHES names, and runs the kernel's twin if it has one.
void dispatch(const Gpu& gpu, const hsa_kernel_dispatch_packet_t& packet);

}  // namespace amd_model
