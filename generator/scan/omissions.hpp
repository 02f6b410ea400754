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

// Null if the file is scanned.
const OmitRule* rule_for_whole_file(const Spec& spec, const std::string& file);

// Each gives the omission with its reason, if the spec accounts for it in that way.
std::optional<Omission> omitted_by_rule(const Spec& spec, Omission subject);
std::optional<Omission> written_by_hand(const Spec& spec, Omission subject);

}  // namespace gpushim::gen
