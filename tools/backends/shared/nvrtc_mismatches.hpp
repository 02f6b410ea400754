// Whether the driver and nvJitLink are new enough to read what NVRTC writes.
#pragma once

#include "backend.hpp"

namespace gpushim::tool {

Problems find_nvrtc_mismatches(const Examination& nvrtc);

}  // namespace gpushim::tool
