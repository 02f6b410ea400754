// A model with its spec, and the questions that several emitters ask of the two.
#pragma once

#include "emit/manifest.hpp"
#include "model/index.hpp"
#include "spec_reader/spec.hpp"

namespace gpushim::gen {

using Declarations = std::vector<const Declaration*>;

// A symbol that the shim defines.
struct Symbol {
  std::string name;
  const Declaration* function = nullptr;  // Its own, or that of the same function in our minor.
  std::string when;

  // Another minor's name for a function goes through that function's slot.
  [[nodiscard]] bool has_slot() const { return name == function->name; }

  // As the library exports it.
  [[nodiscard]] const std::string& exported() const {
    return function->label.empty() ? name : function->label;
  }
};

class Binding {
 public:
  // Both must outlive it.
  Binding(const Api& scanned, const Spec& described);
  Binding(const Binding&) = delete;
  Binding& operator=(const Binding&) = delete;

  const Api& unadapted;  // As the headers say it, which is what api.json stores.
  const Api api;         // A copy that is adapted for C++, from which all code is written.
  const Spec& spec;

  [[nodiscard]] std::string name() const { return api.binding(); }
  [[nodiscard]] bool is_default() const {
    return !api.unnumbered && api.version.major == spec.default_major;
  }

  // Its headers may lack functions that the spec names.
  [[nodiscard]] bool is_older_than_default() const {
    return api.version.major < spec.default_major.value_or(0);
  }

  [[nodiscard]] std::string slot(const std::string& symbol) const;

  // What fills a variadic function's slot.
  [[nodiscard]] std::string finder(const std::string& symbol) const;

  // Whether a function or a type has this name.
  [[nodiscard]] bool declares(const std::string& name) const { return by_name_.contains(name); }

  // Defined once our declarations, or the vendor's equal ones, are in effect.
  [[nodiscard]] std::string declared_macro() const;

  // The first line of each file, without its comment marks.
  [[nodiscard]] std::string banner() const;

  // Replaces {major} and {minor}.
  [[nodiscard]] std::string with_version(const std::string& text) const;

  [[nodiscard]] const Declarations& declarations_of(const Header& header) const;
  [[nodiscard]] bool has_wrappers(const Header& header) const;
  [[nodiscard]] const std::vector<Symbol>& symbols() const { return symbols_; }
  [[nodiscard]] const Declaration* find_function(const std::string& name) const;

  // The functions that another major's shim has under the same symbol, with another ABI. None
  // where one library serves all majors, since there the symbol is the ABI.
  [[nodiscard]] std::set<std::string> differing() const;

  // Whether the macro has a function's name, or stands for one.
  [[nodiscard]] bool is_alias(const Declaration& macro) const;

  // Whether it is a function of an exclusive header, whose name another header gives to a macro.
  [[nodiscard]] bool is_hidden_by_alias(const Declaration& function) const;

  [[nodiscard]] const Index& index() const { return index_; }
  [[nodiscard]] const Type& resolve(const Type& type) const { return index_.resolve(type); }

  // The same, and through a foreign typedef too. A foreign pointer is named "void *".
  [[nodiscard]] const Type& resolve_result(const Type& type) const;

  // Whether the type is a struct whose first field is the API's status code.
  [[nodiscard]] bool starts_with_status(const Type& type) const;

  // The enumeration that has this enumerator, if some function returns it.
  [[nodiscard]] const Type* returned_enumeration_with(const std::string& enumerator) const;

  // The condition under which a type or a callable of this name is declared, in any of its forms.
  // It is false too if an earlier header of the vendor's came first and lacks a type that it needs.
  [[nodiscard]] std::string when_declared(const std::string& name) const;

  // Narrows `when` in the same way, for a declaration that follows the vendor's header. The types
  // of `our_file` need no test, because we have declared them.
  [[nodiscard]] std::string with_types_shown(const std::string& when, const Declaration& user,
                                             const std::string& our_file = "") const;

  // The other bindings whose types its headers use. Of one API's majors, any one is enough.
  [[nodiscard]] Strings used_bindings() const;

  // The macros under which the headers declare every function.
  [[nodiscard]] ViewMacros widest_macros() const;

  // The start of a source file that needs every function, whatever the user's build defines.
  [[nodiscard]] std::string source_preamble() const;

 private:
  [[nodiscard]] std::set<std::string> tests_for_types_in(const Declaration& user,
                                                         const std::string& our_file = "") const;
  [[nodiscard]] const View& widest_view() const;
  [[nodiscard]] std::string when_any_of(const Declarations& forms) const;
  void require_types(const Declaration& function, const View& view) const;
  void add_symbols();

  Index index_{api, Index::Retired::included};
  std::map<std::string, Declarations> by_name_;
  std::map<const Header*, Declarations> by_header_;
  std::map<std::string, Type> foreign_results_;
  std::set<const Type*> returned_enumerations_;
  std::vector<Symbol> symbols_;
};

}  // namespace gpushim::gen
