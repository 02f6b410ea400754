// Finds a kernel in one of a program's builds, and gathers what a launch needs to know of it.
#pragma once

#include "program.hpp"

namespace gpushim::compute::detail {

// The caller holds the program's lock. Throws if there is no such kernel.
Function find_function(ProgramState& program, DeviceIndex device_index, Needs needs,
                       const std::string& name);

}  // namespace gpushim::compute::detail
