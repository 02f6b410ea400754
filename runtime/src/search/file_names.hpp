// From a library's version to its file names, and back.
#pragma once

#include <gpushim/detail/description.hpp>

#include "../support/vector.hpp"

namespace gpushim::detail {

// The names of each version in turn, and then those that show no version.
Strings file_names_for(Arena& arena, const SearchPaths& paths, const Strings& versions);

// "7.2.4" from "libx.so.7.2.4", or "7" from "x_7.dll". Empty if the name does not show it.
const char* version_in_name(Arena& arena, const SearchPaths& paths, const char* name);

}  // namespace gpushim::detail
