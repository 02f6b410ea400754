// Tries each registered OpenCL driver by itself, because an ICD loader skips a bad one in silence.
#pragma once

#include "backend.hpp"
#include "hidden_devices.hpp"

namespace gpushim::tool {

// The variables with which the common drivers hide their devices.
Variables icd_hiding_variables();

Problems examine_icd_drivers(const Examination& loader);

}  // namespace gpushim::tool
