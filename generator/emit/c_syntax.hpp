// The model's types and declarations as text that is both C and C++.
#pragma once

#include "base/keywords.hpp"
#include "model/api.hpp"

namespace gpushim::gen {

struct Style {
  enum class Defaults : std::uint8_t { none, c_and_cxx, cxx };

  Defaults defaults = Defaults::none;
  std::map<std::string, std::string> members;  // More text for a record's body, by its tag.
};

// "int (*name)(void)", with no semicolon. With no name, the type alone.
std::string declare(const Type& type, const std::string& name, const Style& style = {});

// What must start a declaration of this type, or "".
std::string extension_mark(const Type& type);

// A whole line or block, with its newline. Not for includes.
std::string define(const Declaration& declaration, const Style& style);

// The function's type with a name for each parameter, so that it can have a body.
Type with_parameter_names(Type function);

// The same, but with no name for a parameter that the body does not mention.
Type naming_only_what_is_used(Type function, const std::string& body);

std::string parameter_list(const Type& function, const Style& style = {});
std::string argument_list(const Type& function);
Type pointer_to(Type type);

// Text in which neighbours with the same condition share one #if.
class Lines {
 public:
  void add(const std::string& text, const std::string& when = "");
  [[nodiscard]] std::string text() const;

 private:
  std::string text_;
  std::string open_;
};

}  // namespace gpushim::gen
