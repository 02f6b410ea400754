// Finds the headers that were installed with a compiler's library, which does not find them itself.
#pragma once

#include <gpushim/loader.h>

#include <vector>

#include "../environment.hpp"

namespace gpushim::compute::detail {

// Returns the include folders near the library. `known_header` is one that the main folder has.
std::vector<fs::path> folders_beside(gpushim_library* compiler, const char* known_header);

}  // namespace gpushim::compute::detail
