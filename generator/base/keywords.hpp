// The words that cannot be used as names in C or in C++.
#pragma once

#include <string>

namespace gpushim::gen {

bool is_c_keyword(const std::string& name);

// True only for the keywords that C++ has and C11 does not.
bool is_cxx_keyword(const std::string& name);

}  // namespace gpushim::gen
