// All that decides what a compiler makes of a source.
#pragma once

#include <optional>
#include <string>

#include "driver.hpp"

namespace gpushim::compute::detail {

// None if the build may read a file that cannot be known beforehand.
std::optional<std::string> cache_key(const std::string& toolchain, const Source& source);

}  // namespace gpushim::compute::detail
