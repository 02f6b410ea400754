// The folders of each step of the search.
#pragma once

#include <gpushim/detail/description.hpp>

#include "settings.hpp"

namespace gpushim::detail {

// Those of gpushim_add_folder, then those that the packager set.
Strings chosen_folders(Arena& arena, Settings settings);

// Those that exist under the roots that the environment names, such as CUDA_HOME, and then the
// active Python environment's other wheels.
Strings root_folders(Arena& arena, const SearchPaths& paths);

Strings well_known_folders(Arena& arena, const SearchPaths& paths);

// The folders of every step, except those of siblings.
Strings all_search_folders(Arena& arena, const SearchPaths& paths, Settings settings);

}  // namespace gpushim::detail
