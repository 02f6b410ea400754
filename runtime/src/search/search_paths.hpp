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

struct Candidate {
  const char* folder;
  const char* name;
};

// Each of the names in the folder of each sibling that is loaded, and in the same set of wheels.
// The sibling's own major comes first.
Vector<Candidate> beside_siblings(Arena& arena, const SearchPaths& paths, const Strings& names);

}  // namespace gpushim::detail
