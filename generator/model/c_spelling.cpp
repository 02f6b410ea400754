#include "model/c_spelling.hpp"

#include <fmt/core.h>

#include "base/text.hpp"

namespace gpushim::gen {
namespace {

// People know _Bool by the name that <stdbool.h> gives it.
std::string plain_specifier(const Type& type) {
  return c_qualifiers(type) + c_tag_keyword(type) + (type.name == bool_type ? "bool" : type.name);
}

std::string parameter_types(const Type& function) {
  Strings types;
  for (const Parameter& parameter : function.parameters)
    types.push_back(c_spelling(parameter.type));
  if (function.variadic) types.emplace_back("...");
  return "(" + (types.empty() ? "void" : join(types, ", ")) + ")";
}

}  // namespace

std::string c_spelling(const Type& type) {
  return c_declaration(type, "", {plain_specifier, parameter_types});
}

std::string c_declaration(const Type& type, const std::string& name,
                          const DeclarationParts& parts) {
  switch (type.kind) {
    case Type::Kind::pointer: {
      std::string inner = "*" + c_qualifiers(type) + name;
      if (inner.ends_with(' ')) inner.pop_back();
      const Type::Kind target = type.target().kind;
      const bool binds_tighter = target == Type::Kind::function || target == Type::Kind::array;
      return c_declaration(type.target(), binds_tighter ? "(" + inner + ")" : inner, parts);
    }
    case Type::Kind::array: {
      Type element = type.target();
      element.is_const = element.is_const || type.is_const;
      element.is_volatile = element.is_volatile || type.is_volatile;
      const std::string length = type.length ? std::to_string(*type.length) : "";
      return c_declaration(element, name + "[" + length + "]", parts);
    }
    case Type::Kind::vector:
      return fmt::format("{}{} __attribute__((vector_size({}))) {}", c_qualifiers(type),
                         c_declaration(type.target(), "", parts), type.length.value_or(0), name);
    case Type::Kind::function:
      return c_declaration(type.target(), name + parts.parameter_list(type), parts);
    default:
      return parts.specifier(type) + (name.empty() ? "" : " " + name);
  }
}

std::string c_literal(std::int64_t number) {
  if (number == INT64_MIN || number == INT32_MIN) return fmt::format("({} - 1)", number + 1);
  // To MSVC, a literal that needs all of 32 bits is unsigned, and so is its negation.
  const bool needs_suffix = number < INT32_MIN && -number <= UINT32_MAX;
  return std::to_string(number) + (needs_suffix ? "LL" : "");
}

std::string c_literal(const Enumerator& enumerator) {
  return enumerator.is_unsigned
             ? fmt::format("{:#x}U", static_cast<std::uint64_t>(enumerator.value))
             : c_literal(enumerator.value);
}

std::string c_qualifiers(const Type& type) {
  return std::string(type.is_const ? "const " : "") + (type.is_volatile ? "volatile " : "");
}

std::string c_tag_keyword(const Type& type) {
  switch (type.kind) {
    case Type::Kind::struct_:
      return "struct ";
    case Type::Kind::union_:
      return "union ";
    case Type::Kind::enum_:
      return "enum ";
    default:
      return "";
  }
}

}  // namespace gpushim::gen
