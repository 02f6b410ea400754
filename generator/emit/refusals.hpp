// Refusals: the functions that stand in for a call that cannot be made. Functions that fail in the
// same way share one.
#pragma once

#include "emit/binding.hpp"

namespace gpushim::gen {

class Refusals {
 public:
  struct Refusal {
    std::string name;        // "like_cuInit", after the first function that has it.
    std::string definition;  // Of the function gpushim_BINDING_refuse_NAME.
    std::string when;
  };

  // `prefix` starts each name, and keeps two sets apart in a bundle.
  Refusals(const Binding& binding, std::string prefix);

  // Returns the name of the symbol's refusal. `status` is an expression for the code to return.
  std::string add(const Symbol& symbol, const std::string& status);

  [[nodiscard]] const std::vector<Refusal>& all() const { return refusals_; }

 private:
  const Binding& binding_;
  std::string prefix_;
  std::vector<Refusal> refusals_;
  std::map<std::string, std::string> names_;  // By the condition, the type and the body.
};

}  // namespace gpushim::gen
