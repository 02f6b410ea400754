// The message for a function that a loaded library cannot serve.
#pragma once

#include "state.hpp"
#include "text.hpp"

namespace gpushim::detail {

// The symbol has its note after it, as bind() takes it.
void add_complaint(const Description& description, const Outcome& outcome, const char* symbol,
                   Text& text);

}  // namespace gpushim::detail
