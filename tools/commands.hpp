// Each command prints its rows and gives the exit status.
#pragma once

#include "options.hpp"

namespace gpushim::tool {

int info(const Options& options);
int smoke(const Options& options);

}  // namespace gpushim::tool
