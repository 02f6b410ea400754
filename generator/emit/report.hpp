// The changes between two versions, for people and for programs.
#pragma once

#include "abi/compare.hpp"

namespace gpushim::gen {

std::string emit_text_report(const Api& before, const Api& after,
                             const std::vector<Change>& changes);
std::string emit_json_report(const Api& before, const Api& after,
                             const std::vector<Change>& changes);

}  // namespace gpushim::gen
