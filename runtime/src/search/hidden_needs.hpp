// A hidden need is a library that the vendor's library later opens by its bare name. That fails if
// the vendor's has no RUNPATH, or if a sanitizer loses it, unless the needed one is already loaded.
#pragma once

#include <gpushim/detail/description.hpp>

#include "../os/os.hpp"

namespace gpushim::detail {

// Loads each one. If one cannot be loaded, the result has no handle and says why.
os::OpenResult meet_hidden_needs(Arena& arena, const SearchPaths& paths, void* handle,
                                 const char* library, gpushim_version_number version);

}  // namespace gpushim::detail
