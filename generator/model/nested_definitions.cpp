#include "model/nested_definitions.hpp"

namespace gpushim::gen {
namespace {

// Appends the wanted definitions to `out`, innermost first, and leaves references in their place.
void move_out(Type& type, const Declaration& home, const std::set<std::string>& wanted,
              std::vector<Declaration>& out) {
  for (Type& inner : type.inner) move_out(inner, home, wanted, out);
  for (Field& field : type.fields) {
    move_out(field.type, home, wanted, out);
    Type* tag = &field.type;
    while (!tag->inner.empty()) tag = &tag->inner.front();
    if (!tag->layout || !wanted.contains(tag->name)) continue;
    Declaration& moved = out.emplace_back();
    moved.kind = Declaration::Kind::tag;
    moved.name = tag->name;
    moved.file = home.file;
    moved.guard = home.guard;
    moved.when = home.when;
    moved.retired = home.retired;
    moved.type = *tag;
    moved.type.is_const = moved.type.is_volatile = false;
    tag->layout.reset();
    tag->fields.clear();
    tag->enumerators.clear();
    tag->constructors.clear();
  }
}

}  // namespace

Api with_shared_definitions_hoisted(Api api) {
  std::set<std::string> mentioned;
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
  return api;
}

}  // namespace gpushim::gen
