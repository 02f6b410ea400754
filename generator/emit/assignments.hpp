// Statements that fill in one of the runtime's structs, member by member. C++17 has no designated
// initialisers.
#pragma once

#include "emit/binding.hpp"

namespace gpushim::gen {

using StringPairs = std::vector<std::pair<std::string, std::string>>;

// A member whose value is empty keeps its default, and gets no statement.
class Assignments {
 public:
  Assignments(const Binding& binding, std::string object);

  void add(const std::string& member, const std::string& expression);
  void add_string(const std::string& member, const std::string& value);

  // These write a packed list, with {major} and {minor} filled in.
  void add_list(const std::string& member, const Strings& entries);
  void add_pairs(const std::string& member, const StringPairs& pairs);

  [[nodiscard]] const std::string& text() const { return text_; }

 private:
  [[nodiscard]] std::string packed(const std::string& entry) const;
  void add_lines(const std::string& member, const Strings& lines);

  const Binding& binding_;
  std::string object_;
  std::string text_;
};

}  // namespace gpushim::gen
