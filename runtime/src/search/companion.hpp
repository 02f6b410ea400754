// A companion is a file that the library later opens by its bare name. That fails if the library
// has no RUNPATH, or if a sanitizer loses it, unless the companion is already loaded.
#pragma once

#include <gpushim/detail/description.hpp>

#include "../support/arena.hpp"

namespace gpushim::detail {

// Loads it from the library's folder, if the binding names one and it is there.
void open_companion(Arena& arena, const SearchPaths& paths, const char* library,
                    gpushim_version_number version);

}  // namespace gpushim::detail
