// The files in /dev that each vendor's driver opens on Linux. Elsewhere there is never a problem.
// Call these in a child process.
#pragma once

#include "problem.hpp"

namespace gpushim::tool {

Problems check_nvidia_nodes();
Problems check_amd_nodes();

// For Intel's and Mesa's drivers.
Problems check_render_nodes();

}  // namespace gpushim::tool
