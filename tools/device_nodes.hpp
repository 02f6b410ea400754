// Why a driver cannot open its files in /dev. Only Linux has these functions. Opening a node can
// hang, so call them in a child.
#pragma once

#include "problem.hpp"

namespace gpushim::tool {

// The pattern is a glob. Gives nothing if any node that matches can be opened, because a job is
// often allowed only some of a machine's devices. Otherwise gives one problem.
Problems check_device_nodes(const std::string& pattern, const std::string& cure_if_missing);

bool has_device_node(const std::string& pattern);

}  // namespace gpushim::tool
