// The generated headers are compiled as C and as C++. This makes declarations that were written for
// C alone mean the same in both.
#pragma once

#include "model/api.hpp"

namespace gpushim::gen {

// Spells _Bool as bool, renames the parameters that C++ would refuse, sets Type::clashes, and
// hoists the nested definitions that are used outside their record.
//
// A second call changes nothing. That matters because an api.json from gpushim 0.1.0 holds a model
// that is adapted already.
Api adapted_for_cxx(Api api);

}  // namespace gpushim::gen
