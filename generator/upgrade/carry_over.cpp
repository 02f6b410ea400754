#include "model/c_spelling.hpp"
#include "model/nested_definitions.hpp"
#include "upgrade/history.hpp"

namespace gpushim::gen {
namespace {

using Kind = Declaration::Kind;

// Marks the old declaration as retired, and removes from it the tags and enumerators that the new
// headers still define.
Declaration retired_form(Declaration declaration, const std::set<std::string>& taken) {
  walk(declaration.type, [&](Type& type) {
    std::erase_if(type.enumerators,
                  [&](const Enumerator& entry) { return taken.contains(entry.name); });
    if (type.layout && taken.contains("tag " + type.name)) {
      type.layout.reset();
      type.fields.clear();
      type.enumerators.clear();
    } else if (type.layout && type.kind == Type::Kind::enum_ && type.enumerators.empty()) {
      type = {};
      type.name = "int";
    }
  });
  declaration.retired = true;
  // The vendor's header no longer has it, so the header's guard does not cover it.
  declaration.guard.clear();
  return declaration;
}

// Dropped enumerators are kept as macros, because a program that included the vendor's header first
// has the vendor's definition of the enumeration.
void keep_enumerators(const Declaration& old_type, const std::set<std::string>& taken,
                      std::vector<Declaration>& kept) {
  for (const Enumerator& entry : old_type.type.enumerators) {
    if (taken.contains(entry.name)) continue;
    Declaration& macro = kept.emplace_back();
    const bool has_typedef = old_type.kind == Kind::type_name;
    macro.name = entry.name;
    macro.text = "(" + (has_typedef ? "(" + old_type.name + ")" : "") + c_literal(entry) + ")";
    macro.file = old_type.file;
    macro.when = old_type.when;
    macro.retired = true;
  }
}

// A retired declaration needs the condition of each type that it uses, which may be new.
void require_conditions_of_types(Declaration& retired, Api& api) {
  walk(retired.type, [&](const Type& type) {
    std::set<std::string> conditions;
    for (const Declaration& form : api.declarations) {
      if (form.kind == Kind::type_name && form.name == type.name) conditions.insert(form.when);
    }
    if (conditions.size() != 1) return;
    const std::string& needed = *conditions.begin();
    if (needed.empty() || retired.when.find(needed) != std::string::npos) return;
    Strings views = api.conditions.at(needed);
    std::erase_if(views, [&](const std::string& view) { return !api.holds(retired.when, view); });
    retired.when = retired.when.empty() ? needed : "(" + retired.when + ") && (" + needed + ")";
    api.conditions.try_emplace(retired.when, views);
  });
}

}  // namespace

void carry_over(Api& api, const Api& earlier) {
  // Both versions are read with their definitions hoisted, because a stored one may be already.
  const Api current = with_shared_definitions_hoisted(api);
  const Api previous = with_shared_definitions_hoisted(earlier);
  std::set<std::string> taken;
  for (const Declaration& declaration : current.declarations) {
    for (const std::string& name : names_in(declaration)) taken.insert(api.without_minor(name));
  }
  for (const Omission& omission : api.omissions) {
    if (!omission.supplement.empty()) taken.insert(omission.name);
  }
  std::vector<Declaration> kept;
  for (const Declaration& declaration : previous.declarations) {
    const bool is_internal =
        declaration.kind == Kind::macro &&
        (declaration.name.starts_with('_') || earlier.guards.contains(declaration.name));
    if (declaration.kind == Kind::include || is_internal) continue;
    if (taken.contains(earlier.without_minor(declaration.name))) {
      keep_enumerators(declaration, taken, kept);
    } else {
      kept.push_back(retired_form(declaration, taken));
    }
  }
  for (Declaration& declaration : kept) {
    const auto is_same = [&](const Declaration& other) {
      return other.retired && other.name == declaration.name && other.kind == Kind::macro &&
             other.text == declaration.text;
    };
    if (std::ranges::any_of(api.declarations, is_same)) continue;
    if (!declaration.when.empty())
      api.conditions.try_emplace(declaration.when, earlier.conditions.at(declaration.when));
    if (!declaration.vendor_when.empty())
      api.conditions.try_emplace(declaration.vendor_when,
                                 earlier.conditions.at(declaration.vendor_when));
    require_conditions_of_types(declaration, api);
    api.declarations.push_back(std::move(declaration));
  }
}

}  // namespace gpushim::gen
