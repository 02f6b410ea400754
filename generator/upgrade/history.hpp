// Completes a scan with what the scans of the API's other versions show.
#pragma once

#include "model/api.hpp"
#include "spec_reader/spec.hpp"

namespace gpushim::gen {

// Adds the declarations that an earlier version of the same major had and this one lacks, and marks
// them as retired.
void carry_over(Api& api, const Api& earlier);

// Gives each function the first version that is known to have it.
void date_functions(Api& api, const Spec& spec, const std::vector<Api>& known);

// Gives each type that an earlier release of the same major lacks its `shown_by` condition.
void mark_new_types(Api& api, const Spec& spec, const std::vector<Api>& known);

// Records, for each other major, the functions whose ABI differs in any known version of it.
void compare_with_other_majors(Api& api, const Spec& spec, const std::vector<Api>& known);

}  // namespace gpushim::gen
