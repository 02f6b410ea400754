// Release 0.1 put its prelude before every source, and so into every key. A source that uses
// nothing of the prelude compiles to the same code without it, so those entries still serve.
#pragma once

#include "driver.hpp"

namespace gpushim::compute::detail {

// Returns the source as release 0.1 gave it to the compiler, or nothing if that built other code.
std::optional<Source> as_in_release_0_1(Backend backend, const Source& source);

}  // namespace gpushim::compute::detail
