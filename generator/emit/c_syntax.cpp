#include "emit/c_syntax.hpp"

#include <fmt/core.h>
#include <climits>

#include "model/c_spelling.hpp"

namespace gpushim::gen {
namespace {

std::string aligned(std::int64_t bytes) {
  return bytes != 0 ? fmt::format("GPUSHIM_DETAIL_ALIGNED({}) ", bytes) : "";
}

std::string cxx_default(const std::string& value) {
  return value.empty() ? "" : " GPUSHIM_DETAIL_DEFAULT(" + value + ")";
}

std::string indented(const std::string& block) {
  return "  " + replace_all(block, "\n", "\n  ") + "\n";
}

// The macro leaves the name alone in C, and changes it in C++.
std::string portable_name(const std::string& name, bool clashes = false) {
  return clashes || is_cxx_keyword(name) ? "GPUSHIM_DETAIL_RENAMED(" + name + ")" : name;
}

// Wraps a declaration in its packing pragmas. One pragma covered all the records in the vendor's
// declaration, so the smallest value that any of them needs is right for all.
std::string with_packing(const Type& outer, const std::string& text) {
  std::int64_t pack = 0;
  bool by_attribute = false;
  walk(outer, [&](const Type& type) {
    if (!type.layout || type.kind == Type::Kind::enum_) return;
    if (type.layout->pack != 0 && (pack == 0 || type.layout->pack < pack)) pack = type.layout->pack;
    by_attribute = by_attribute || type.layout->packed;
  });
  if (pack != 0) return fmt::format("#pragma pack(push, {})\n{}#pragma pack(pop)\n", pack, text);
  return by_attribute ? "GPUSHIM_DETAIL_BEGIN_PACKED\n" + text + "GPUSHIM_DETAIL_END_PACKED\n"
                      : text;
}

// Whether -Wpedantic would object to something in it, in C99 or in C++.
bool needs_extension(const Type& outer) {
  bool found = false;
  walk(outer, [&](const Type& type) {
    const auto is_unusual = [](const Field& field) {
      return field.type.kind == Type::Kind::array ? field.type.length.value_or(0) == 0
                                                  : field.name.empty() && !field.bit_width;
    };
    const auto exceeds_int = [](const Enumerator& entry) {
      return entry.is_unsigned || entry.value > INT_MAX || entry.value < INT_MIN;
    };
    found = found || type.name.starts_with("_Complex") || type.name.ends_with("__int128") ||
            std::ranges::any_of(type.fields, is_unusual) ||
            std::ranges::any_of(type.enumerators, exceeds_int) ||
            (type.layout && type.enumerators.empty() &&
             (type.fields.empty() || type.layout->size == 0));
  });
  return found;
}

std::string define_constructor(const std::string& record, const Constructor& constructor) {
  Type signature;
  signature.parameters = constructor.parameters;
  Strings initialisers;
  for (const auto& [field, value] : constructor.initialisers)
    initialisers.push_back(fmt::format("{}({})", field, value));
  const std::string list = join(initialisers, ", ");
  return fmt::format(
      "{}{}{}{}{}{}", constructor.is_explicit ? "explicit " : "",
      constructor.is_constexpr ? "constexpr " : "", record,
      parameter_list(naming_only_what_is_used(signature, list), {Style::Defaults::cxx, {}}),
      list.empty() ? "" : " : " + list, constructor.is_defaulted ? " = default;" : " {}");
}

// Returns the members that only C++ sees. None changes how the record is laid out or copied.
std::string cxx_members(const Type& record) {
  const std::string name = portable_name(record.name, record.clashes);
  std::string text;
  for (const Constructor& constructor : record.constructors)
    text += indented(define_constructor(name, constructor));
  // Unless the constructor is explicit, C++17 still fills the fields from braces.
  if (record.lacks_constructors) text += indented("explicit " + name + "(int, ...) = delete;");
  // C++ gives an empty record one byte, and one with an empty array none, as C does. The label
  // keeps clang from warning that the sizes differ.
  const bool is_empty = record.layout && record.layout->size == 0 &&
                        std::ranges::all_of(record.fields, [](const Field& field) {
                          return field.bit_width.has_value();
                        });
  return is_empty ? text + indented("public: char gpushim_detail_empty[0];") : text;
}

std::string body(const Type& tag, const Style& style) {
  std::string text;
  for (const Field& field : tag.fields) {
    text += indented(
        aligned(field.alignment) + declare(field.type, portable_name(field.name), style) +
        (field.bit_width ? fmt::format(" : {}", *field.bit_width) : "") +
        (field.packed ? " GPUSHIM_DETAIL_PACKED" : "") + cxx_default(field.default_value) + ";");
  }
  for (const Enumerator& entry : tag.enumerators) {
    text += indented(fmt::format("{} = {}{}", portable_name(entry.name), c_literal(entry),
                                 &entry == &tag.enumerators.back() ? "" : ","));
  }
  const auto supplement = style.members.find(tag.name);
  const std::string members =
      supplement != style.members.end() ? supplement->second : cxx_members(tag);
  return members.empty() ? text : text + "#ifdef __cplusplus\n" + members + "#endif\n";
}

std::string specifier(const Type& type, const Style& style) {
  if (type.kind == Type::Kind::named)
    return c_qualifiers(type) + (type.clashes ? "GPUSHIM_DETAIL_GLOBAL " : "") + type.name;
  std::string text = c_qualifiers(type) + c_tag_keyword(type);
  const std::string name = portable_name(type.name, type.clashes);
  if (!type.layout) return text + name;
  if (type.layout->packed) text += "GPUSHIM_DETAIL_PACKED ";
  if (type.layout->over_aligned) text += aligned(type.layout->alignment);
  return text + (name.empty() ? "" : name + " ") + "{\n" + body(type, style) + "}";
}

std::string define_deleted(const Declaration& overload, const Style& style) {
  const Strings types = overload.macro_parameters.value_or(Strings{});
  return fmt::format("extern \"C++\" {}{} = delete;\n",
                     types.empty() ? "" : "template <typename " + join(types, ", typename ") + "> ",
                     declare(overload.type, overload.name, style));
}

// The mark follows the parameters, which is not the end if the result is a pointer to a function.
std::string define_function(const Declaration& function, const Style& style) {
  const std::string declarator =
      function.name + parameter_list(function.type, style) + " GPUSHIM_DETAIL_MAY_THROW";
  return declare(function.type.target(), declarator, style) +
         (function.label.empty() ? "" : " GPUSHIM_DETAIL_LABEL(\"" + function.label + "\")") +
         ";\n";
}

std::string define_macro(const Declaration& macro) {
  return fmt::format("#define {}{}{}{}\n", macro.name,
                     macro.macro_parameters ? "(" + join(*macro.macro_parameters, ", ") + ")" : "",
                     macro.text.empty() ? "" : " ", macro.text);
}

}  // namespace

std::string declare(const Type& type, const std::string& name, const Style& style) {
  return c_declaration(type, name,
                       {[&](const Type& base) { return specifier(base, style); },
                        [&](const Type& function) { return parameter_list(function, style); }});
}

std::string extension_mark(const Type& type) {
  return needs_extension(type) ? "GPUSHIM_DETAIL_EXTENSION " : "";
}

std::string define(const Declaration& declaration, const Style& style) {
  const Type& type = declaration.type;
  const std::string extension = extension_mark(type);
  switch (declaration.kind) {
    case Declaration::Kind::tag:
      return with_packing(type, extension + declare(type, "", style) + ";\n");
    case Declaration::Kind::type_name:
      return with_packing(
          type, fmt::format("{}typedef {}{};\n", extension, aligned(declaration.alignment),
                            declare(type, declaration.name, style)));
    case Declaration::Kind::constant:
      return fmt::format("GPUSHIM_DETAIL_UNUSED static {} = {};\n", declare(type, declaration.name),
                         declaration.text);
    case Declaration::Kind::deleted_overload:
      return define_deleted(declaration, style);
    case Declaration::Kind::function:
      return extension + define_function(declaration, style);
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

Type naming_only_what_is_used(Type function, const std::string& body) {
  function = with_parameter_names(std::move(function));
  const std::set<std::string> used = identifiers_in(body);
  for (Parameter& parameter : function.parameters) {
    if (!used.contains(parameter.name)) parameter.name.clear();
  }
  return function;
}

std::string parameter_list(const Type& function, const Style& style) {
  Strings parameters;
  for (const Parameter& parameter : function.parameters) {
    std::string& text = parameters.emplace_back(declare(parameter.type, parameter.name));
    if (parameter.default_value.empty() || style.defaults == Style::Defaults::none) continue;
    text += style.defaults == Style::Defaults::cxx ? " = " + parameter.default_value
                                                   : cxx_default(parameter.default_value);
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
  pointer.kind = Type::Kind::pointer;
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
