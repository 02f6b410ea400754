// What the program or the user has chosen in place of a search.
#pragma once

#include <gpushim/detail/description.hpp>

#include "settings.hpp"

namespace gpushim::detail {

struct ForcedSource {
  enum class Kind { none, disabled, path, handle, resolver };

  Kind kind = Kind::none;
  const char* set_by = "";  // The function or the environment variable.
  const char* path = "";    // The file or folder, or the file of the handle.
  const Setting* resolver = nullptr;
};

ForcedSource find_forced_source(Arena& arena, const Description& description, Settings settings);

}  // namespace gpushim::detail
