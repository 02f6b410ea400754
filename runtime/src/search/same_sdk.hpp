// Has a library get the other libraries that it uses from its own SDK: from its folder, or from the
// wheels beside its wheel. The system's loader takes a library that is already loaded for its name,
// so it is enough to open the right copy first. A copy that is absent or unfit is left to that
// loader, and so is everything on musl, which takes no notice of sonames.
#pragma once

#include <gpushim/detail/description.hpp>

#include "../os/os.hpp"

namespace gpushim::detail {

// Opens the library, after the siblings that it links. Closing it closes those too.
os::OpenResult open_with_own_sdk(Arena& arena, const SearchPaths& paths, const char* library);

// Opens each library of may_open where this one's own search would not find that copy, and returns
// their handles.
Vector<void*> open_what_it_would_miss(Arena& arena, const SearchPaths& paths, void* handle,
                                      const char* library, const char* major);

}  // namespace gpushim::detail
