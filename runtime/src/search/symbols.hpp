// Which address, if any, a symbol gets.
#pragma once

#include "outcome.hpp"

namespace gpushim::detail {

// Whether the symbol's ABI differs in the major that is loaded.
bool is_refused(const Description& description, const SymbolSource& source, const char* symbol);

// The address of the symbol, or of one that stands in for it. Null if it is missing.
void* find_export(const Description& description, const SymbolSource& source, const char* symbol);

// The same, but also null if the symbol is refused.
void* find_function(const Description& description, const SymbolSource& source, const char* symbol);

}  // namespace gpushim::detail
