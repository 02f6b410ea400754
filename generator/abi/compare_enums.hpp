// How the enumerators of two versions of an enumeration differ.
#pragma once

#include "abi/difference.hpp"
#include "abi/versions.hpp"

namespace gpushim::gen {

// An enumerator that has become a macro, or has moved to another enumeration, is not reported here.
Difference compare_enums(const Versions& versions, const Type& before, const Type& after);

}  // namespace gpushim::gen
