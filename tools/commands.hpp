// Each command prints its rows and gives the exit status.
#pragma once

#include "options.hpp"

namespace gpushim::tool {

int info(const Options& options);
int smoke(const Options& options);

// The words end this process's command line. With a command among them, it may never return.
int sdk(const std::vector<std::string>& words);

}  // namespace gpushim::tool
