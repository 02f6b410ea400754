#include "model/index.hpp"

namespace gpushim::gen {

Index::Index(const Api& indexed, Retired retired) : api(indexed) {
  for (const bool in_default_view : {true, false}) {
    for (const Declaration& declaration : api.declarations) {
      if ((retired == Retired::included || !declaration.retired) &&
          api.holds(declaration.when, api.views.front()) == in_default_view) {
        add(declaration);
      }
    }
  }
}

void Index::add(const Declaration& declaration) {
  const std::string& name = declaration.name;
  const Type& type = declaration.type;
  if (declaration.kind == Declaration::Kind::function)
    functions.emplace(api.without_minor(name), &declaration);
  if (declaration.kind == Declaration::Kind::macro ||
      declaration.kind == Declaration::Kind::constant)
    macros.emplace(name, &declaration);
  if (is_identifier(declaration.text) && !declaration.macro_parameters)
    aliases_.emplace(name, &declaration);
  if (!declaration.is_type()) return;
  if (declaration.kind == Declaration::Kind::type_name) typedefs_.emplace(name, &type);
  if (declaration.kind == Declaration::Kind::type_name || type.layout) types.emplace(name, &type);
  if (type.layout) names_.emplace(&type, name);
  walk(type, [&](const Type& inner) {
    if (inner.layout && !inner.name.empty()) tags_.emplace(inner.name, &inner);
    for (const Enumerator& entry : inner.enumerators) enumerators.emplace(entry.name, entry.value);
  });
}

const Type& Index::resolve(const Type& type) const {
  const Type* resolved = &type;
  // The steps are limited, because a damaged api.json could make typedefs circular.
  for (std::size_t step = 0; step < typedefs_.size() && resolved->kind == Type::Kind::named;
       ++step) {
    const auto found = typedefs_.find(resolved->name);
    if (found == typedefs_.end()) break;
    resolved = found->second;
  }
  const auto definition = resolved->is_tag() ? tags_.find(resolved->name) : tags_.end();
  return definition != tags_.end() ? *definition->second : *resolved;
}

std::string Index::name_of(const Type& definition) const {
  const auto found = names_.find(&definition);
  return found != names_.end() ? found->second : "";
}

std::set<std::string> Index::reach(const Type& type) const {
  std::set<std::string> names;
  std::set<const Type*> seen{&type};
  for (std::vector<const Type*> pending{&type}; !pending.empty();) {
    const Type* next = pending.back();
    pending.pop_back();
    names.insert(name_of(*next));
    walk(*next, [&](const Type& inner) {
      const auto& table = inner.is_tag() ? tags_ : typedefs_;
      const auto found = table.find(inner.name);
      if (found == table.end()) return;
      if (!inner.is_tag()) names.insert(inner.name);
      if (seen.insert(found->second).second) pending.push_back(found->second);
    });
  }
  names.erase("");
  return names;
}

std::string Index::follow(std::string name, const std::string& view) const {
  for (std::set<std::string> seen; seen.insert(name).second;) {
    const auto [first, last] = aliases_.equal_range(name);
    const auto alias = std::find_if(
        first, last, [&](const auto& entry) { return api.holds(entry.second->when, view); });
    if (alias != last) name = alias->second->text;
  }
  return name;
}

std::optional<std::int64_t> Index::value_of(const std::string& name) const {
  const std::string target = follow(name, api.views.front());
  if (const auto macro = macros.find(target); macro != macros.end() && macro->second->value) {
    return macro->second->value;
  }
  const auto enumerator = enumerators.find(target);
  return enumerator != enumerators.end() ? std::optional(enumerator->second) : std::nullopt;
}

}  // namespace gpushim::gen
