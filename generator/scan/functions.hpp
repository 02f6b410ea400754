// What a function's declaration says besides its type.
#pragma once

#include "scan/clang.hpp"

namespace gpushim::gen {

// If all that the function does is call another with its own parameters, returns that other one.
std::optional<CXCursor> forwarded_to(CXCursor function);

// Returns the function's symbol if C++ linkage or the overloadable attribute mangles it, or "".
std::string mangled_symbol(CXCursor function);

// Returns the type parameters of a function template, or nothing if it has any other kind.
std::optional<Strings> type_parameters_of(CXCursor function);

bool never_returns(CXCursor function);

// Returns the symbol that an asm label gives the function, or "" if that is the function's name.
// Throws Unsupported.
std::string label_of(CXCursor function);

}  // namespace gpushim::gen
