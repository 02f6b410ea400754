#include "model/consistency.hpp"

#include <bit>

#include "base/error.hpp"

namespace gpushim::gen {
namespace {

using Kind = Declaration::Kind;

void check_name(const std::string& name) {
  if (!is_c_name(name)) throw Error("\"{}\" is not a C name", escape(name));
}

void check_line(const std::string& text) {
  if (text.find_first_of("\r\n") != std::string::npos)
    throw Error("\"{}\" is more than one line", escape(text));
}

void check_alignment(std::int64_t bytes) {
  if (bytes < 0 || std::popcount(static_cast<std::uint64_t>(bytes)) > 1)
    throw Error("{} is not an alignment", bytes);
}

void check_parameters(const std::vector<Parameter>& parameters) {
  for (const Parameter& parameter : parameters) {
    if (!parameter.name.empty()) check_name(parameter.name);
    check_line(parameter.default_value);
  }
}

void check_type(const Type& type) {
  if (type.kind == Type::Kind::named || !type.name.empty())
    check_name(type.kind == Type::Kind::named ? replace_all(type.name, " ", "_") : type.name);
  if (type.length.value_or(0) < 0) throw Error("{} is not a length", type.length.value_or(0));
  const Layout layout = type.layout.value_or(Layout{});
  for (const std::int64_t bytes : {layout.alignment, layout.pack}) check_alignment(bytes);
  for (const Enumerator& entry : type.enumerators) check_name(entry.name);
  check_parameters(type.parameters);
  for (const Constructor& constructor : type.constructors) {
    check_parameters(constructor.parameters);
    for (const auto& [field, value] : constructor.initialisers) {
      check_name(field);
      check_line(value);
    }
  }
  for (const Field& field : type.fields) {
    if (!field.name.empty()) check_name(field.name);
    check_alignment(field.alignment);
    check_line(field.default_value);
  }
}

void check_declaration(const Api& api, const Declaration& declaration) {
  (declaration.kind == Kind::include ? check_line : check_name)(declaration.name);
  (declaration.kind == Kind::forwarder ? check_name : check_line)(declaration.text);
  for (const std::string& parameter : declaration.macro_parameters.value_or(Strings{}))
    check_line(parameter);
  check_alignment(declaration.alignment);
  if (!declaration.label.empty() && !is_plain_symbol(declaration.label))
    throw Error("\"{}\" is not a symbol", escape(declaration.label));
  if (declaration.has_type()) walk(declaration.type, check_type);
  for (const std::string& condition : {declaration.when, declaration.vendor_when}) {
    if (!condition.empty() && !api.conditions.contains(condition)) {
      throw Error("{} has the unknown condition \"{}\"", declaration.name, condition);
    }
  }
  if (!declaration.guard.empty() && !api.guards.contains(declaration.guard)) {
    throw Error("{} has the unknown guard {}", declaration.name, declaration.guard);
  }
  if (declaration.is_callable() && declaration.type.kind != Type::Kind::function) {
    throw Error("{} does not have a function's type", declaration.name);
  }
}

}  // namespace

void check_consistency(const Api& api) {
  if (!is_identifier(api.name)) throw Error("\"{}\" cannot name an API", api.name);
  if (api.views.empty()) throw Error("it names no view");
  for (const auto& other : api.other_majors) {
    if (!version_in(other.first, "{major}")) throw Error("\"{}\" is not a major", other.first);
  }
  for (const auto& condition : api.conditions) check_line(condition.first);
  for (const Declaration& declaration : api.declarations) check_line(declaration.shown_by);
  for (const auto& [name, guard] : api.guards) {
    check_name(name);
    check_line(guard.file);
    int depth = 0;
    for (std::string outer = guard.parent; !outer.empty(); outer = api.guards.at(outer).parent) {
      constexpr int deepest_guard = 1000;
      if (!api.guards.contains(outer) || ++depth > deepest_guard) {
        throw Error("the guard {} has an unknown or circular parent", name);
      }
    }
  }
  for (const Declaration& declaration : api.declarations) check_declaration(api, declaration);
}

bool is_plain_symbol(std::string_view symbol) {
  return !symbol.starts_with('.') && !symbol.starts_with('$') &&
         is_identifier(replace_all(replace_all(std::string(symbol), ".", "_"), "$", "_"));
}

}  // namespace gpushim::gen
