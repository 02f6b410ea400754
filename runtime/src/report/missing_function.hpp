// The message for a function that a loaded library cannot serve.
#pragma once

#include "../search/outcome.hpp"

namespace gpushim::detail {

const char* missing_function_message(Arena& arena, const Description& description,
                                     const Outcome& loaded, const Symbol& symbol);

}  // namespace gpushim::detail
