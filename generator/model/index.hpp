// Looks up an API's declarations by name. If a name has several forms, the default view's one wins.
#pragma once

#include "model/api.hpp"

namespace gpushim::gen {

class Index {
 public:
  enum class Retired : bool { left_out, included };

  // The API must outlive it.
  explicit Index(const Api& indexed, Retired retired = Retired::left_out);

  // Follows the API's typedefs. For a tag, returns its definition if there is one.
  [[nodiscard]] const Type& resolve(const Type& type) const;

  // Returns the name of the typedef or tag that holds this definition, or "" if it is nested.
  [[nodiscard]] std::string name_of(const Type& definition) const;

  // Returns the names of all the typedefs and tags that can be reached from the type.
  [[nodiscard]] std::set<std::string> reach(const Type& type) const;

  // Follows alias macros and forwarders in one view, and returns the name at their end.
  [[nodiscard]] std::string follow(std::string name, const std::string& view) const;

  // Returns the value of an enumerator, or of a macro that expands to one or to a number.
  [[nodiscard]] std::optional<std::int64_t> value_of(const std::string& name) const;

  const Api& api;
  std::map<std::string, const Declaration*> functions;  // By Api::without_minor of the symbol.
  std::map<std::string, const Declaration*> macros;     // Constants are here too.
  std::map<std::string, const Type*> types;             // Typedefs, and tags that stand alone.
  std::map<std::string, std::int64_t> enumerators;

 private:
  void add(const Declaration& declaration);

  std::map<std::string, const Type*> typedefs_;
  std::map<std::string, const Type*> tags_;
  std::map<const Type*, std::string> names_;
  std::multimap<std::string, const Declaration*> aliases_;
};

}  // namespace gpushim::gen
