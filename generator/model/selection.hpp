// Narrowing an API to some of its functions.
#pragma once

#include "model/api.hpp"

namespace gpushim::gen {

// The functions that a glob picks: by their names, and through any macro or forwarder that it
// matches, in any view.
std::set<std::string> functions_matching(const Api& api, const std::string& glob);

// Lists each other function as omitted, and drops its forwarders.
void keep_functions(Api& api, const std::set<std::string>& kept, const std::string& reason);

// Keeps what `only` picks, or all if it is empty, less what `exclude` does. A glob that picks
// nothing is an error.
void narrow(Api& api, const Strings& only, const Strings& exclude);

}  // namespace gpushim::gen
