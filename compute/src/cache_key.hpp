// The cache's key, which holds everything that decides the compiler's output.
#pragma once

#include <optional>
#include <string>

#include "driver.hpp"

namespace gpushim::compute::detail {

// Returns nothing if the build may read a file that cannot be known beforehand.
std::optional<std::string> cache_key(const std::string& toolchain, const Source& source);

}  // namespace gpushim::compute::detail
