#include "model/cxx_clashes.hpp"

#include "emit/c_syntax.hpp"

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

// In `color color;` the field hides the typedef from the whole record.
void mark_hidden_typedefs(Type& record) {
  Names fields;
  walk(record, [&](const Type& inner) {
    for (const Field& field : inner.fields) fields.insert(field.name);
  });
  walk(record, [&](Type& inner) {
    if (inner.kind == Type::Kind::named && fields.contains(inner.name)) inner.clashes = true;
  });
}

// In C++ a nested definition belongs to its record. Inner ones come out first.
void move_out(Type& type, const Declaration& home, const Names& wanted,
              std::vector<Declaration>& out) {
  for (Type& inner : type.inner) move_out(inner, home, wanted, out);
  for (Field& field : type.fields) {
    move_out(field.type, home, wanted, out);
    Type* tag = &field.type;
    while (!tag->inner.empty()) tag = &tag->inner.front();
    if (!tag->layout || !wanted.contains(tag->name)) continue;
    Declaration& moved = out.emplace_back();
    moved.kind = Kind::tag;
    moved.name = tag->name;
    moved.file = home.file;
    moved.guard = home.guard;
    moved.when = home.when;
    moved.type = *tag;
    moved.type.is_const = moved.type.is_volatile = false;
    tag->layout.reset();
    tag->fields.clear();
    tag->enumerators.clear();
  }
}

void move_out_shared_definitions(Api& api) {
  Names mentioned;
  for (const Declaration& declaration : api.declarations) {
    walk(declaration.type, [&](const Type& type) {
      if (type.is_tag() && !type.layout) mentioned.insert(type.name);
    });
  }
  std::vector<Declaration> declarations;
  declarations.reserve(api.declarations.size());
  for (Declaration& declaration : api.declarations) {
    if (declaration.is_type()) move_out(declaration.type, declaration, mentioned, declarations);
    declarations.push_back(std::move(declaration));
  }
  api.declarations = std::move(declarations);
}

}  // namespace

void avoid_cxx_clashes(Api& api) {
  // Those that the standard library's headers bring, and the API's own.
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
  move_out_shared_definitions(api);
  for (Declaration& declaration : api.declarations) {
    walk(declaration.type, [&](Type& type) {
      if (type.kind == Type::Kind::function) rename_parameters(type, macros);
      if (!type.fields.empty()) mark_hidden_typedefs(type);
      if (type.is_tag()) type.clashes = other_typedefs.contains(type.name);
    });
  }
}

}  // namespace gpushim::gen
