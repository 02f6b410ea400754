#include "emit/cxx_adaptation.hpp"

#include "emit/c_syntax.hpp"
#include "model/c_spelling.hpp"
#include "model/nested_definitions.hpp"

namespace gpushim::gen {
namespace {

using Kind = Declaration::Kind;
using Names = std::set<std::string>;

bool names_a_type_in(const Type& outer, const std::string& name) {
  bool found = false;
  walk(outer, [&](const Type& type) {
    found = found || (type.kind == Type::Kind::named && type.name == name);
  });
  return found;
}

void rename_parameters(Type& function, const Names& macros) {
  const auto is_taken = [&](const std::string& name) {
    return is_cxx_keyword(name) || macros.contains(name) || names_a_type_in(function, name);
  };
  for (Parameter& parameter : function.parameters) {
    if (parameter.name.empty() || !is_taken(parameter.name)) continue;
    std::string name = parameter.name;
    while (is_taken(name) || std::ranges::count(function.parameters, name, &Parameter::name) != 0)
      name += '_';
    parameter.name = name;
  }
}

// In C++, a field such as `color color;` hides the typedef from the whole record.
void mark_hidden_typedefs(Type& record) {
  Names fields;
  walk(record, [&](const Type& inner) {
    for (const Field& field : inner.fields) fields.insert(field.name);
  });
  walk(record, [&](Type& inner) {
    if (inner.kind == Type::Kind::named && fields.contains(inner.name)) inner.clashes = true;
  });
}

// The scanner spells a constant's cast in C, where the enum's tag may be one that C++ renames.
void respell_cast(Declaration& constant) {
  Type plain = constant.type;
  plain.is_const = false;
  const std::string c_cast = "(" + c_spelling(plain) + ")";
  if (constant.text.starts_with(c_cast))
    constant.text.replace(0, c_cast.size(), "(" + declare(plain, "") + ")");
}

}  // namespace

Api adapted_for_cxx(Api api) {
  // In C++, a nested definition is visible only inside its record.
  api = with_shared_definitions_hoisted(std::move(api));
  rename_builtin_type(api, bool_type, "bool");
  // A parameter cannot have the name of a macro, whether the standard library's or the API's own.
  Names macros{"errno", "stdin", "stdout", "stderr"};
  Names other_typedefs;  // `typedef struct x *x;` is an error in C++.
  for (const Declaration& declaration : api.declarations) {
    const Type& type = declaration.type;
    if (declaration.kind == Kind::macro && !declaration.macro_parameters)
      macros.insert(declaration.name);
    const bool is_its_tag =
        type.is_tag() && type.name == declaration.name && !type.is_const && !type.is_volatile;
    if (declaration.kind == Kind::type_name && !is_its_tag) other_typedefs.insert(declaration.name);
  }
  for (Declaration& declaration : api.declarations) {
    walk(declaration.type, [&](Type& type) {
      if (type.kind == Type::Kind::function) rename_parameters(type, macros);
      if (!type.fields.empty()) mark_hidden_typedefs(type);
      if (type.is_tag()) type.clashes = other_typedefs.contains(type.name);
    });
    if (declaration.kind == Kind::constant) respell_cast(declaration);
  }
  return api;
}

}  // namespace gpushim::gen
