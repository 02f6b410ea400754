#include "emit/c_syntax.hpp"

#include <fmt/core.h>
#include <climits>

namespace gpushim::gen {
namespace {

std::string aligned(std::int64_t bytes) {
  return bytes != 0 ? fmt::format("GPUSHIM_DETAIL_ALIGNED({}) ", bytes) : "";
}

std::string qualifiers(const Type& type) {
  return std::string(type.is_const ? "const " : "") + (type.is_volatile ? "volatile " : "");
}

std::string indented(const std::string& block) {
  return "  " + replace_all(block, "\n", "\n  ") + "\n";
}

std::string for_both(const std::string& name, bool clashes = false) {
  return clashes || is_cxx_keyword(name) ? "GPUSHIM_DETAIL_RENAMED(" + name + ")" : name;
}

// The pragmas around a declaration. All the records in it have one, so the smallest suits them all.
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
      return entry.value > INT_MAX || entry.value < INT_MIN;
    };
    found = found || type.name.starts_with("_Complex") || type.name.ends_with("__int128") ||
            std::ranges::any_of(type.fields, is_unusual) ||
            std::ranges::any_of(type.enumerators, exceeds_int) ||
            (type.layout && type.fields.empty() && type.enumerators.empty());
  });
  return found;
}

std::string body(const Type& tag, const Style& style) {
  std::string text;
  for (const Field& field : tag.fields) {
    text += indented(aligned(field.alignment) + declare(field.type, for_both(field.name), style) +
                     (field.bit_width ? fmt::format(" : {}", *field.bit_width) : "") +
                     (field.packed ? " GPUSHIM_DETAIL_PACKED;" : ";"));
  }
  for (const Enumerator& entry : tag.enumerators) {
    text += indented(fmt::format("{} = {}{}", for_both(entry.name), entry.value,
                                 &entry == &tag.enumerators.back() ? "" : ","));
  }
  if (const auto members = style.members.find(tag.name); members != style.members.end()) {
    text += "#ifdef __cplusplus\n" + members->second + "#endif\n";
  }
  return text;
}

std::string specifier(const Type& type, const Style& style) {
  if (type.kind == Type::Kind::named)
    return qualifiers(type) + (type.clashes ? "GPUSHIM_DETAIL_GLOBAL " : "") + type.name;
  std::string text = qualifiers(type) + (type.kind == Type::Kind::enum_    ? "enum "
                                         : type.kind == Type::Kind::union_ ? "union "
                                                                           : "struct ");
  const std::string name = for_both(type.name, type.clashes);
  if (!type.layout) return text + name;
  if (type.layout->packed) text += "GPUSHIM_DETAIL_PACKED ";
  if (type.layout->over_aligned) text += aligned(type.layout->alignment);
  return text + (name.empty() ? "" : name + " ") + "{\n" + body(type, style) + "}";
}

std::string define_macro(const Declaration& macro) {
  return fmt::format("#define {}{}{}{}\n", macro.name,
                     macro.macro_parameters ? "(" + join(*macro.macro_parameters, ", ") + ")" : "",
                     macro.text.empty() ? "" : " ", macro.text);
}

}  // namespace

bool is_c_keyword(const std::string& name) {
  static const std::set<std::string> keywords = identifiers_in(
      "auto break case char const continue default do double else enum extern float for goto if "
      "inline int long register return short signed sizeof static struct switch typedef union "
      "unsigned void volatile while linux unix");  // The last two are macros, with the same effect.
  return keywords.contains(name);
}

bool is_cxx_keyword(const std::string& name) {
  static const std::set<std::string> keywords = identifiers_in(
      "alignas alignof and and_eq asm bitand bitor bool catch char8_t char16_t char32_t class "
      "co_await "
      "co_return co_yield compl concept const_cast consteval constexpr constinit decltype delete "
      "dynamic_cast explicit export false friend mutable namespace new noexcept not not_eq nullptr "
      "operator or or_eq private protected public reinterpret_cast requires static_assert "
      "static_cast template this thread_local throw true try typeid typename using virtual wchar_t "
      "xor xor_eq");
  return keywords.contains(name);
}

std::string declare(const Type& type, const std::string& name, const Style& style) {
  switch (type.kind) {
    case Type::Kind::pointer: {
      std::string inner = "*" + qualifiers(type) + name;
      if (inner.ends_with(' ')) inner.pop_back();
      const Type::Kind target = type.target().kind;
      const bool binds_tighter = target == Type::Kind::function || target == Type::Kind::array;
      return declare(type.target(), binds_tighter ? "(" + inner + ")" : inner, style);
    }
    case Type::Kind::array: {
      Type element = type.target();
      element.is_const = element.is_const || type.is_const;
      element.is_volatile = element.is_volatile || type.is_volatile;
      return declare(element, name + "[" + (type.length ? std::to_string(*type.length) : "") + "]",
                     style);
    }
    case Type::Kind::vector:
      return fmt::format("{}{} __attribute__((vector_size({}))) {}", qualifiers(type),
                         declare(type.target(), ""), type.length.value_or(0), name);
    case Type::Kind::function:
      return declare(type.target(), name + parameter_list(type, style), style);
    default:
      return specifier(type, style) + (name.empty() ? "" : " " + name);
  }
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
    case Declaration::Kind::function:
      return extension + declare(type, declaration.name, style) +
             (declaration.label.empty() ? ""
                                        : " GPUSHIM_DETAIL_LABEL(\"" + declaration.label + "\")") +
             ";\n";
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
