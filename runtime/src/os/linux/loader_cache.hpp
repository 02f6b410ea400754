// /etc/ld.so.cache, which ldconfig writes.
#pragma once

#include "../../support/vector.hpp"

namespace gpushim::detail::os {

// The folders of the libraries whose names start with the prefix, in the cache's order.
Strings folders_in_loader_cache(Arena& arena, const char* prefix);

}  // namespace gpushim::detail::os
