// The step of the search that follows the libraries of the same SDK that are already loaded.
#pragma once

#include <gpushim/detail/description.hpp>

#include "../support/vector.hpp"

namespace gpushim::detail {

struct Candidate {
  const char* folder;
  const char* name;
};

// Each of the names in the folder of each sibling that is loaded, and then in the same set of
// wheels. In each folder, the sibling's own major comes first.
Vector<Candidate> beside_siblings(Arena& arena, const SearchPaths& paths, const Strings& names);

}  // namespace gpushim::detail
