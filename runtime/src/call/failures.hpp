// The record of calls that could not be made, behind gpushim_error and gpushim_status.
#pragma once

#include <gpushim/detail/library.hpp>

namespace gpushim::detail {

// Makes it the latest failure, of the library and of this thread.
void record_failed_call(gpushim_library& library, const Symbol& symbol);

}  // namespace gpushim::detail
