// Reports for the user: what changed between two versions, and what a scan could not bind.
#pragma once

#include "abi/compare.hpp"

namespace gpushim::gen {

std::string emit_text_report(const Api& before, const Api& after,
                             const std::vector<Change>& changes);
std::string emit_json_report(const Api& before, const Api& after,
                             const std::vector<Change>& changes);

// Returns a line for each construct that the scan could not bind.
std::string unsupported_report(const Api& api);

}  // namespace gpushim::gen
