// The message for a function that a loaded library cannot serve.
#pragma once

#include "state.hpp"
#include "text.hpp"

namespace gpushim::detail {

// The symbol has its note after it, as bind() takes it.
const char* complaint(Arena& arena, const Description& description, const Outcome& outcome,
                      const char* symbol);

}  // namespace gpushim::detail
