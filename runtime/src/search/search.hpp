// Finds a binding's library, in the order that docs/loading.md gives.
#pragma once

#include "outcome.hpp"

namespace gpushim::detail {

// The outcome's strings belong to the arena.
Outcome search(Arena& arena, const Description& description, Settings settings);

}  // namespace gpushim::detail
