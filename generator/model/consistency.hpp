// Checks a model that was read from a file, before code is written from it.
#pragma once

#include "model/api.hpp"

namespace gpushim::gen {

// Throws at the first dangling reference, and at any name or text that would put other code into
// the output, such as a name with a semicolon in it.
void check_consistency(const Api& api);

// Whether an assembler accepts the symbol without quotes.
bool is_plain_symbol(std::string_view symbol);

}  // namespace gpushim::gen
