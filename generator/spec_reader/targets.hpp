// Expands a spec's [targets] table with the versions that the headers have.
#pragma once

#include "model/api.hpp"
#include "spec_reader/spec.hpp"

namespace gpushim::gen {

// Returns the spec with views and conditions for each target that the declarations show, and with
// the code that drops an unknown target. The result has no [targets] left to expand.
Spec with_targets(Spec spec, const std::vector<Declaration>& declarations);

}  // namespace gpushim::gen
