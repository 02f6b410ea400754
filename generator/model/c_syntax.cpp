#include "model/c_syntax.hpp"

#include <fmt/core.h>
#include <climits>

namespace gpushim::gen {
namespace {

using Kind = Type::Kind;

std::string aligned(std::int64_t bytes) {
  return bytes != 0 ? fmt::format("GPUSHIM_DETAIL_ALIGNED({}) ", bytes) : "";
}

std::string qualifiers(const Type& type) {
  return std::string(type.is_const ? "const " : "") + (type.is_volatile ? "volatile " : "");
}

std::string indented(const std::string& block) {
  return "  " + replace_all(block, "\n", "\n  ") + "\n";
}

// Whether -Wpedantic would object to something in it, in C99 or in C++.
bool needs_extension(const Type& outer) {
  bool found = false;
  walk(outer, [&](const Type& type) {
    const auto is_unusual = [](const Field& field) {
      return field.type.kind == Kind::array ? field.type.length.value_or(0) == 0
                                            : field.name.empty() && !field.bit_width;
    };
    const auto exceeds_int = [](const Enumerator& entry) { return entry.value > INT_MAX; };
    found = found || std::ranges::any_of(type.fields, is_unusual) ||
            std::ranges::any_of(type.enumerators, exceeds_int) ||
            (type.layout && type.fields.empty() && type.enumerators.empty());
  });
  return found;
}

std::string body(const Type& tag, const Style& style) {
  std::string text;
  for (const Field& field : tag.fields) {
    text += indented(aligned(field.alignment) + declare(field.type, field.name, style) +
                     (field.bit_width ? fmt::format(" : {};", *field.bit_width) : ";"));
  }
  for (const Enumerator& entry : tag.enumerators) {
    text += indented(fmt::format("{} = {}{}", entry.name, entry.value,
                                 &entry == &tag.enumerators.back() ? "" : ","));
  }
  if (const auto members = style.members.find(tag.name); members != style.members.end()) {
    text += "#ifdef __cplusplus\n" + members->second + "#endif\n";
  }
  return text;
}

std::string specifier(const Type& type, const Style& style) {
  if (type.kind == Kind::named) return qualifiers(type) + type.name;
  std::string text = qualifiers(type) + (type.kind == Kind::enum_    ? "enum "
                                         : type.kind == Kind::union_ ? "union "
                                                                     : "struct ");
  if (!type.layout) return text + type.name;
  if (type.layout->over_aligned) text += aligned(type.layout->alignment);
  return text + (type.name.empty() ? "" : type.name + " ") + "{\n" + body(type, style) + "}";
}

std::string define_macro(const Declaration& macro) {
  return fmt::format("#define {}{}{}{}\n", macro.name,
                     macro.macro_parameters ? "(" + join(*macro.macro_parameters, ", ") + ")" : "",
                     macro.text.empty() ? "" : " ", macro.text);
}

}  // namespace

std::string declare(const Type& type, const std::string& name, const Style& style) {
  switch (type.kind) {
    case Kind::pointer: {
      std::string inner = "*" + qualifiers(type) + name;
      if (inner.ends_with(' ')) inner.pop_back();
      const Kind target = type.target().kind;
      const bool binds_tighter = target == Kind::function || target == Kind::array;
      return declare(type.target(), binds_tighter ? "(" + inner + ")" : inner, style);
    }
    case Kind::array: {
      Type element = type.target();
      element.is_const = element.is_const || type.is_const;
      element.is_volatile = element.is_volatile || type.is_volatile;
      return declare(element, name + "[" + (type.length ? std::to_string(*type.length) : "") + "]",
                     style);
    }
    case Kind::vector:
      return fmt::format("{}{} __attribute__((vector_size({}))) {}", qualifiers(type),
                         declare(type.target(), ""), type.length.value_or(0), name);
    case Kind::function:
      return declare(type.target(), name + parameter_list(type, style), style);
    default:
      return specifier(type, style) + (name.empty() ? "" : " " + name);
  }
}

std::string define(const Declaration& declaration, const Style& style) {
  const Type& type = declaration.type;
  const std::string extension = needs_extension(type) ? "GPUSHIM_DETAIL_EXTENSION " : "";
  switch (declaration.kind) {
    case Declaration::Kind::tag:
      return extension + declare(type, "", style) + ";\n";
    case Declaration::Kind::type_name:
      return fmt::format("{}typedef {}{};\n", extension, aligned(declaration.alignment),
                         declare(type, declaration.name, style));
    case Declaration::Kind::function:
      return declare(type, declaration.name, style) + ";\n";
    case Declaration::Kind::forwarder: {
      const Type named = with_parameter_names(type);
      return fmt::format(
          "static inline {} {{ {}{}{}; }}\n", declare(named, declaration.name, style),
          type.target().name == "void" ? "" : "return ", declaration.text, argument_list(named));
    }
    default:
      return define_macro(declaration);
  }
}

Type with_parameter_names(Type function) {
  for (std::size_t index = 0; index < function.parameters.size(); ++index) {
    std::string& name = function.parameters[index].name;
    if (name.empty()) name = fmt::format("gpushim_argument{}", index + 1);
  }
  return function;
}

std::string parameter_list(const Type& function, const Style& style) {
  Strings parameters;
  for (const Parameter& parameter : function.parameters) {
    std::string& text = parameters.emplace_back(declare(parameter.type, parameter.name));
    if (parameter.default_value.empty() || style.defaults == Style::Defaults::none) continue;
    text += style.defaults == Style::Defaults::cxx
                ? " = " + parameter.default_value
                : " GPUSHIM_DETAIL_DEFAULT(" + parameter.default_value + ")";
  }
  if (function.variadic) parameters.emplace_back("...");
  return "(" + (parameters.empty() ? "void" : join(parameters, ", ")) + ")";
}

std::string argument_list(const Type& function) {
  Strings names;
  for (const Parameter& parameter : function.parameters) names.push_back(parameter.name);
  return "(" + join(names, ", ") + ")";
}

Type pointer_to(Type type) {
  Type pointer;
  pointer.kind = Kind::pointer;
  pointer.inner.push_back(std::move(type));
  return pointer;
}

void Lines::add(const std::string& text, const std::string& when) {
  if (when != open_) {
    if (!open_.empty()) text_ += "#endif\n";
    if (!when.empty()) text_ += "#if " + when + "\n";
    open_ = when;
  }
  text_ += text;
}

std::string Lines::text() const { return text_ + (open_.empty() ? "" : "#endif\n"); }

}  // namespace gpushim::gen
