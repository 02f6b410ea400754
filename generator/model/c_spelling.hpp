// Spells a type in C, for messages and reports.
#pragma once

#include <functional>

#include "model/type.hpp"

namespace gpushim::gen {

// Returns a type name such as "int (*)(const char *)". It has no parameter names, and no bodies of
// structs, unions or enums.
std::string c_spelling(const Type& type);

// The parts of a declaration that are left to the caller of c_declaration.
struct DeclarationParts {
  std::function<std::string(const Type&)> specifier;       // For a named type or a tag.
  std::function<std::string(const Type&)> parameter_list;  // For a function, with its parentheses.
};

// Wraps the name in the type's pointers, arrays and functions, as in "int (*name)(void)".
std::string c_declaration(const Type& type, const std::string& name, const DeclarationParts& parts);

// Each result is empty, or ends with a space.
std::string c_qualifiers(const Type& type);
std::string c_tag_keyword(const Type& type);

// Each returns the number as a constant expression that compiles with no warning.
std::string c_literal(std::int64_t number);
std::string c_literal(const Enumerator& enumerator);

}  // namespace gpushim::gen
