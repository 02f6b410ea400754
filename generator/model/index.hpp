// An API's declarations by name, each in the form that the default view has if it has one.
#pragma once

#include "model/api.hpp"

namespace gpushim::gen {

class Index {
 public:
  enum class Retired : bool { left_out, included };

  // The API must outlive it.
  explicit Index(const Api& indexed, Retired retired = Retired::left_out);

  // The type under the API's typedefs, and for a tag its definition if there is one.
  [[nodiscard]] const Type& resolve(const Type& type) const;

  // What users call a defined tag: its typedef's name, or else its own. Empty for a nested one.
  [[nodiscard]] std::string name_of(const Type& definition) const;

  // The names of all the typedefs and tags that can be reached from the type.
  [[nodiscard]] std::set<std::string> reach(const Type& type) const;

  // What a name comes to in a view, after alias macros and forwarders.
  [[nodiscard]] std::string follow(std::string name, const std::string& view) const;

  // Of an enumerator, or of a macro that comes to one or to a number.
  [[nodiscard]] std::optional<std::int64_t> value_of(const std::string& name) const;

  const Api& api;
  std::map<std::string, const Declaration*> functions;  // By Api::without_minor of the symbol.
  std::map<std::string, const Declaration*> macros;     // And constants.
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
