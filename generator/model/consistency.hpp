// What a model must satisfy before code is written from it. A scan's always does.
#pragma once

#include "model/api.hpp"

namespace gpushim::gen {

// Throws at the first reference that leads nowhere, or name that could be more than a name.
void check_consistency(const Api& api);

// Whether it can stand unquoted in the shim's assembly.
bool is_plain_symbol(std::string_view symbol);

}  // namespace gpushim::gen
