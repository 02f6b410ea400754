// The messages with which a scan refuses an SDK. Each ends with the lines to add to the spec.
#pragma once

#include "scan/condition.hpp"
#include "scan/findings.hpp"

namespace gpushim::gen {

// Throws if any view has a construct that cannot be bound and that the spec does not account for.
void refuse_unsupported(const std::vector<Findings>& views);

// Returns what to add to the spec so that its conditions can tell `wanted` from `unwanted`. `terms`
// are the conditions that it has.
std::string advice_on_conditions(const Spec& spec, std::vector<Condition> terms, ViewSet wanted,
                                 ViewSet unwanted);

}  // namespace gpushim::gen
