// Writes types and declarations as text that is both C and C++. The model must have been through
// adapted_for_cxx, as a Binding's has.
#pragma once

#include "base/keywords.hpp"
#include "model/api.hpp"

namespace gpushim::gen {

struct Style {
  enum class Defaults : std::uint8_t { none, c_and_cxx, cxx };

  Defaults defaults = Defaults::none;
  std::map<std::string, std::string> members;  // More text for a record's body, by its tag.
};

// Returns a declaration such as "int (*name)(void)", or the type alone if the name is empty.
std::string declare(const Type& type, const std::string& name, const Style& style = {});

// Returns the macro that keeps -Wpedantic quiet about this type, or "" if none is needed.
std::string extension_mark(const Type& type);

// Returns the whole declaration, with its newline. It must not be an include.
std::string define(const Declaration& declaration, const Style& style);

// Names each unnamed parameter, so that the function can have a body.
Type with_parameter_names(Type function);

// Does the same, and then removes the names that the body does not use, to avoid warnings.
Type naming_only_what_is_used(Type function, const std::string& body);

std::string parameter_list(const Type& function, const Style& style = {});
std::string argument_list(const Type& function);
Type pointer_to(Type type);

// Collects text, and puts consecutive pieces that have the same condition under one #if.
class Lines {
 public:
  void add(const std::string& text, const std::string& when = "");
  [[nodiscard]] std::string text() const;

 private:
  std::string text_;
  std::string open_;
};

}  // namespace gpushim::gen
