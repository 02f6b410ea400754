// Makes declarations that were written for C alone mean the same in C++.
#pragma once

#include "model/api.hpp"

namespace gpushim::gen {

// Renames parameters, marks the names that clash, and moves out each nested definition that
// is mentioned again.
void avoid_cxx_clashes(Api& api);

}  // namespace gpushim::gen
