// Knows which call each thread is in, and logs that call if the thread crashes.
#pragma once

#include <gpushim/detail/traced_call.hpp>

namespace gpushim::detail::trace {

void start_reporting_crashes();
void stop_reporting_crashes();

// This thread's innermost call, or null.
const Call* running_call();
void set_running_call(const Call* call);

}  // namespace gpushim::detail::trace
