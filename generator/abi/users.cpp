#include "abi/users.hpp"

#include "abi/roles.hpp"
#include "abi/sizes.hpp"

namespace gpushim::gen {

Users::Users(const Index& index, const AbiNames& names) : index_(index), names_(names) {
  for (const Declaration& declaration : index.api.declarations) {
    if (!declaration.is_type() || declaration.retired) continue;
    add(declaration.type, {{Kind::type_name, declaration.name}, true});
  }
  for (const auto& [name, function] : index.functions)
    add(function->type, {{Kind::function, name}});
}

void Users::add(const Type& type, const Use& use) {
  const Node node{type.is_tag() ? Kind::tag : Kind::type_name, type.name};
  if (!type.name.empty()) uses_.emplace(node, use);
  // A tag can be named from elsewhere, so it is the user of its own fields.
  const Node& user = type.name.empty() ? use.user : node;
  for (const Type& inner : type.inner) add(inner, {user});
  for (const Parameter& parameter : type.parameters) add(parameter.type, {user});
  const std::int64_t room = room_in(type);
  for (const Field& field : type.fields) add(field.type, {user, false, room});
}

std::int64_t Users::room_in(const Type& record) const {
  std::int64_t room = 0;
  if (record.kind != Type::Kind::union_) return room;
  for (const Field& field : record.fields) {
    if (!field.bit_width && is_reserved_field(index_, field, field.name, names_))
      room = std::max(room, size_of(index_, field.type).value_or(0));
  }
  return room;
}

// Returns the uses of the type under any of its names.
std::vector<Users::Use> Users::direct_uses(const std::string& name) const {
  std::vector<Node> pending{{Kind::type_name, name}};
  if (const auto found = index_.types.find(name); found != index_.types.end()) {
    const Type& type = *found->second;
    if (type.is_tag() && !type.name.empty()) pending.emplace_back(Kind::tag, type.name);
  }
  std::set<Node> seen(pending.begin(), pending.end());
  std::vector<Use> direct;
  while (!pending.empty()) {
    const auto [first, last] = uses_.equal_range(pending.back());
    pending.pop_back();
    for (auto entry = first; entry != last; ++entry) {
      const Use& use = entry->second;
      if (!use.is_alias) {
        direct.push_back(use);
      } else if (seen.insert(use.user).second) {
        pending.push_back(use.user);
      }
    }
  }
  return direct;
}

std::set<std::string> Users::functions(const std::string& name,
                                       std::optional<std::int64_t> size) const {
  std::vector<Node> pending;
  for (const Use& use : direct_uses(name)) {
    if (!size || use.room < *size) pending.push_back(use.user);
  }
  std::set<Node> seen;
  std::set<std::string> found;
  while (!pending.empty()) {
    const Node node = std::move(pending.back());
    pending.pop_back();
    if (!seen.insert(node).second) continue;
    if (node.first == Kind::function) found.insert(node.second);
    const auto [first, last] = uses_.equal_range(node);
    for (auto entry = first; entry != last; ++entry) pending.push_back(entry->second.user);
  }
  return found;
}

bool Users::always_has_room(const std::string& name, std::int64_t size) const {
  const std::vector<Use> uses = direct_uses(name);
  return !uses.empty() &&
         std::ranges::all_of(uses, [&](const Use& use) { return use.room >= size; });
}

}  // namespace gpushim::gen
