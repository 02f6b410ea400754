// How one version's type differs from another's.
#pragma once

#include "abi/compare_records.hpp"

namespace gpushim::gen {

class TypeComparer {
 public:
  explicit TypeComparer(const Versions& versions) : versions_(versions) {}

  // Says that the changes between two definitions are reported under their own name, so that they
  // do not count again at each use.
  void report_separately(const Type& before, const Type& after);

  // Compares two uses of a type, such as a parameter in each version.
  Impact compare_uses(const Type& before, const Type& after);

  Difference compare_definitions(const Type& before, const Type& after,
                                 Growth growth = Growth::breaks);

 private:
  using Pair = std::pair<const Type*, const Type*>;

  Impact compare_resolved(const Type& before, const Type& after);
  Impact compare_functions(const Type& before, const Type& after);
  Impact compare_passed(const Type& before, const Type& after);

  const Versions& versions_;
  std::map<Pair, Impact> verdicts_;  // A pair counts as harmless while it is being compared.
  std::vector<Pair> in_order_;       // The keys of verdicts_ that may yet be withdrawn.
  std::set<Pair> consulted_;         // The pairs whose verdicts have been looked up.
  int depth_ = 0;
};

}  // namespace gpushim::gen
