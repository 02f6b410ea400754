// A header of types and inline code may be included by other libraries too. If ours took its guard,
// they would lose the code that we leave out.
#pragma once

#include "scan/findings.hpp"

namespace gpushim::gen {

// Sets `prefers_vendor` on the guard of each such header that is safe to include by itself.
void mark_shared_headers(Api& api, const Spec& spec, const IncludePath& path);

}  // namespace gpushim::gen
