// Finding a binding's library, in the order of docs/loading.md.
#pragma once

#include "state.hpp"

namespace gpushim::detail {

// The outcome's strings are the caller's to free, and may be null.
Outcome search(const Description& description, const Setting* settings);

// Looks, without opening any, for libraries of the API that the failed search had no name for.
// The strings are null if memory ran out.
Explanation explain(const Description& description, const Outcome& failed);

}  // namespace gpushim::detail
