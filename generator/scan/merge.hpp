// Joins the views into one list, each declaration under the condition in which it was seen.
#pragma once

#include "scan/findings.hpp"

namespace gpushim::gen {

// There is one Findings for each of the spec's views.
Api merge_views(const Spec& spec, const std::vector<Findings>& views);

}  // namespace gpushim::gen
