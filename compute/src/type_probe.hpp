// Gets the types of an OpenCL kernel's parameters. The driver tells only a type's name as it was
// written, so unless that name is built in, a kernel has to look.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "driver.hpp"

namespace gpushim::compute::detail {

constexpr const char* type_probe_name = "gc_probe_types";

// Returns how to write the type that the parameter has, or points to.
std::string type_expression(const Parameter& parameter);

// Returns nothing if only the probe can tell.
std::optional<ValueType> known_type(std::string_view expression);

// Returns the text of a kernel that writes one number for each type.
std::string type_probe(const std::vector<std::string>& expressions);

// Runs the probe of that build on a queue of its own.
std::vector<ValueType> run_type_probe(Driver& driver, DeviceIndex device_index, const Owned& build,
                                      std::size_t count);

}  // namespace gpushim::compute::detail
