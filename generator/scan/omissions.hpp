// What may be left out of a binding, and why.
#pragma once

#include "model/api.hpp"
#include "spec_reader/spec.hpp"

namespace gpushim::gen {

// Thrown for a construct that the model cannot hold.
struct Unsupported : std::runtime_error {
  using std::runtime_error::runtime_error;
};

// Thrown for input past a limit. Unlike an unsupported construct, it cannot be left out.
struct TooDeep : std::runtime_error {
  using std::runtime_error::runtime_error;
};

// Returns the rule that leaves out the whole file, or null if there is none.
const OmitRule* rule_for_whole_file(const Spec& spec, const std::string& file);

// Each returns the subject with its reason, if an [[omit]] rule or a supplement covers it.
std::optional<Omission> omitted_by_rule(const Spec& spec, Omission subject);
std::optional<Omission> written_by_hand(const Spec& spec, Omission subject);

}  // namespace gpushim::gen
