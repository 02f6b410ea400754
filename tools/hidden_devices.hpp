// Environment variables that hide devices.
#pragma once

#include <functional>

#include "problem.hpp"

namespace gpushim::tool {

using Variables = std::vector<std::string>;

// Finds the variables that hide every device, among the known ones and any *_VISIBLE_DEVICES. Each
// driver parses them in its own way, so this asks the driver again without them.
Problems find_hiding_variables(const Variables& known,
                               const std::function<bool(const Variables&)>& has_device_without);

// For when something else keeps the driver from answering: the variables whose value names no
// device.
Problems suspect_hiding_variables(const Variables& known);

}  // namespace gpushim::tool
