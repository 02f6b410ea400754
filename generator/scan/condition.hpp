// Finds a preprocessor condition that tells some views from the others.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace gpushim::gen {

using ViewSet = std::uint64_t;  // Each view has one bit.

struct Condition {
  std::string text;
  ViewSet holds_in = 0;
};

// Returns a short combination of the terms that holds in all of `wanted` and in none of `unwanted`.
// If two are equally short, the one made of earlier terms wins.
std::optional<Condition> separate(const std::vector<Condition>& terms, ViewSet wanted,
                                  ViewSet unwanted);

}  // namespace gpushim::gen
