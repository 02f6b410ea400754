// Each command prints its rows and gives the exit status.
#pragma once

#include "options.hpp"

namespace gpushim::tool {

int info(const Options& options);
int smoke(const Options& options);

// With a command among the words, it returns only if that cannot be run.
int sdk(std::vector<std::string> words);

}  // namespace gpushim::tool
