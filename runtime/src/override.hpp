// What takes the place of a search.
#pragma once

#include "state.hpp"

namespace gpushim::detail {

bool is_disabled(const Description& description);

struct Override {
  const char* source;      // The function or variable that set it. Null if there is none.
  const Setting* setting;  // A handle or a resolver,
  const char* path;        // or a file or folder.
};

Override find_override(const Description& description, const Setting* settings);

}  // namespace gpushim::detail
