// The record of calls that could not be made, which gpushim_error reads.
#pragma once

#include <gpushim/detail/library.hpp>

namespace gpushim::detail {

void record_failed_call(gpushim_library& library, const Outcome& outcome, const Symbol& symbol);

// The same, and then it tells the failure handler. Returns whether there is one.
bool report_failure(gpushim_library& library, const Outcome& outcome, const Symbol& symbol);

}  // namespace gpushim::detail
