// Loading a binding's library once, whichever threads ask for it.
#pragma once

#include "../report/failed_search.hpp"
#include "../search/outcome.hpp"

namespace gpushim::detail {

// The outcome that is in force, or null if no search has run with the present settings.
const Outcome* current_outcome(const gpushim_library& library);

// The same, after a search if there was none. Inside the library's own constructor, the result is
// good for one call only: it is not the current outcome, and no slot may be filled from it.
const Outcome& load(gpushim_library& library);

// It lasts as long as the outcome does.
const Explanation& explanation_of(const gpushim_library& library, const Outcome& failed);

}  // namespace gpushim::detail
