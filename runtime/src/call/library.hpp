// Loading a binding's library once, whichever threads ask for it.
#pragma once

#include "outcomes.hpp"

namespace gpushim::detail {

Settings settings_of(const gpushim_library& library);

// That of the latest search, or null if none has run with the present settings.
const Outcome* current_outcome(const gpushim_library& library);

// The same, after a search if there was none or it lacked resources. Inside the library's own
// constructor, the result is good for one call only: it is not the current outcome, and no slot may
// be filled from it.
const Outcome& load(gpushim_library& library);

// Has the next call search again, unless a library is loaded.
void forget_failed_search(gpushim_library& library);

}  // namespace gpushim::detail
