// Converts the runtime's lists of C strings to values that Catch2 can compare and print, and back.
#pragma once

#include <string>
#include <vector>

#include "support/vector.hpp"

namespace gpushim::detail {

using Texts = std::vector<std::string>;

template <typename Range>
Texts texts(const Range& range) {
  Texts all;
  for (const char* entry : range) all.emplace_back(entry);
  return all;
}

inline Strings strings(Arena& arena, std::initializer_list<const char*> entries) {
  Strings all(arena);
  all.add_all(entries);
  return all;
}

}  // namespace gpushim::detail
