// Which address, if any, a symbol gets.
#pragma once

#include "state.hpp"

namespace gpushim::detail {

// Whether the symbol's ABI differs in the major that is loaded.
bool is_refused(const Description& description, const Outcome& outcome, const char* symbol);

// The symbol, or what stands in for it. Null if it is missing or refused.
void* find_function(const Description& description, const Outcome& outcome, const char* symbol);

// The same, whether or not it is refused.
void* find_unguarded(const Description& description, const Outcome& outcome, const char* symbol);

}  // namespace gpushim::detail
