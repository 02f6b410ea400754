// Each thread's latest failure. thread_local would make every program need the dynamic linker as a
// library, and would cost a plugin some of the process's scarce static TLS.
#pragma once

#include <gpushim/detail/library.hpp>

namespace gpushim::detail {

void set_own_failure(gpushim_library& library, const Failure* failure);

// Null if this thread has had none.
const Failure* own_failure(const gpushim_library& library);

// The same, but only once.
const Failure* take_unreported_failure(const gpushim_library& library);

}  // namespace gpushim::detail
