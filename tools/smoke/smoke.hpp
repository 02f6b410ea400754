// gpushim smoke.
#pragma once

#include "options.hpp"

namespace gpushim::tool {

// Takes the words after "smoke", prints the rows and gives the exit status.
int smoke(const std::vector<std::string>& words);

}  // namespace gpushim::tool
