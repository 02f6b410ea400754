// Makes a program's builds, through the cache.
#pragma once

#include "program.hpp"

namespace gpushim::compute::detail {

// Makes the first build for that device, and adds to the program's log.
void build_first(ProgramState& program, DeviceIndex device_index);

void build_for(ProgramState& program, DeviceIndex device_index, Needs needs);

// Sets the types of an OpenCL kernel's parameters from their names. A type that cannot be found
// stays unknown, and so unchecked.
void find_types(ProgramState& program, DeviceIndex device_index,
                std::vector<Parameter>& parameters);

HiddenParameters hidden_parameters(const ProgramState& program, const Build& build);

}  // namespace gpushim::compute::detail
