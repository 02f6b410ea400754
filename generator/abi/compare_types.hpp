// How one version's type differs from another's.
#pragma once

#include "abi/compare.hpp"
#include "model/index.hpp"

namespace gpushim::gen {

struct Difference {
  Impact impact = Impact::harmless;
  Strings details;                 // Empty if there is no difference.
  std::ptrdiff_t most_severe = 0;  // How many details have that impact.

  // Keeps the most severe details at the front.
  void add(Impact severity, const std::string& detail);
};

class TypeComparer {
 public:
  TypeComparer(const Index& before, const Index& after, const AbiNames& names)
      : before_(before), after_(after), names_(names) {}

  // Compares two uses of a type, such as a parameter in each version. If both name the same struct,
  // union or enum, its changes do not count here, because they are reported under its own name.
  Impact compare_uses(const Type& before, const Type& after);

  Difference compare_definitions(const Type& before, const Type& after);

 private:
  Impact compare_functions(const Type& before, const Type& after);
  Impact compare_tags(const Type& before, const Type& after);
  Difference compare_records(const Type& before, const Type& after);

  const Index& before_;
  const Index& after_;
  const AbiNames& names_;
  std::set<std::pair<const Type*, const Type*>> in_progress_;
};

}  // namespace gpushim::gen
