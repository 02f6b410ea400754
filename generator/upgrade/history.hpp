// What other scans of the same API add to one.
#pragma once

#include "model/api.hpp"
#include "spec_reader/spec.hpp"

namespace gpushim::gen {

// Keeps, as retired, all that an earlier version of the major declared and this one does not.
void carry_over(Api& api, const Api& earlier);

// Gives each function the first version that is known to have it.
void date_functions(Api& api, const Spec& spec, const std::vector<Api>& known);

// Records, for each other major, the functions whose ABI differs in any known version of it.
void compare_with_other_majors(Api& api, const Spec& spec, const std::vector<Api>& known);

}  // namespace gpushim::gen
