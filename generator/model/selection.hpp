// Narrowing an API to some of its functions.
#pragma once

#include "model/api.hpp"

namespace gpushim::gen {

// Returns the functions whose names match the glob, and those that a matching macro or forwarder
// calls in any view.
std::set<std::string> functions_matching(const Api& api, const std::string& glob);

// Turns every function that is not in `kept`, and its forwarders, into an omission.
void keep_functions(Api& api, const std::set<std::string>& kept, const std::string& reason);

// Keeps the functions that match `only`, or all if it is empty, except those that match `exclude`.
// A glob that matches nothing is an error.
void narrow(Api& api, const Strings& only, const Strings& exclude);

}  // namespace gpushim::gen
