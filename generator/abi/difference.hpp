// How the two versions of one struct, union or enum differ.
#pragma once

#include "abi/compare.hpp"

namespace gpushim::gen {

class Difference {
 public:
  void add(Impact impact, std::string detail) { details_[impact].push_back(std::move(detail)); }

  [[nodiscard]] bool empty() const { return details_.empty(); }

  [[nodiscard]] Impact impact() const {
    return empty() ? Impact::harmless : details_.begin()->first;
  }

  // Lists the most severe details first.
  [[nodiscard]] std::string text() const {
    Strings groups;
    for (const auto& group : details_) groups.push_back(join(group.second, "; "));
    return join(groups, "; ");
  }

 private:
  std::map<Impact, Strings, std::greater<>> details_;
};

}  // namespace gpushim::gen
