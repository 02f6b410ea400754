// Finds a preprocessor condition that tells some views from the others.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace gpushim::gen {

using ViewSet = std::uint64_t;  // One bit a view.

struct Condition {
  std::string text;
  ViewSet holds_in = 0;
};

// A short combination of the terms that holds in all of `wanted` and in none of `unwanted`.
// Of two that are as short, the one made of earlier terms.
std::optional<Condition> separate(const std::vector<Condition>& terms, ViewSet wanted,
                                  ViewSet unwanted);

}  // namespace gpushim::gen
