// Which functions GPUSHIM_TRACE_FILTER picks.
#pragma once

#include <gpushim/detail/lists.hpp>

namespace gpushim::detail::trace {

// The filter is globs between commas or spaces. One that starts with - leaves functions out, and
// the last one that matches decides.
bool filter_picks(const char* filter, const char* function, StringList variant_suffixes);

}  // namespace gpushim::detail::trace
