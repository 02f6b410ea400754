// Finds the macros with which a program could get other symbols or layouts from the vendor's
// headers, but not from ours.
#pragma once

#include "scan/findings.hpp"

namespace gpushim::gen {

// Returns the macros that the headers test and leave to the program, and the spec does not name.
std::map<std::string, Switch> switches_in(const Unit& unit, const SourceMap& map, const Spec& spec,
                                          const Findings& findings);

// Parses the headers again with each switch set, and reports those that make a difference.
std::vector<Omission> frozen_switches(const std::map<std::string, Switch>& switches,
                                      const Spec& spec, const IncludePath& path);

}  // namespace gpushim::gen
