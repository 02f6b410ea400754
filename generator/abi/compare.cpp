#include "abi/compare.hpp"

#include <fmt/core.h>

#include "abi/compare_types.hpp"
#include "abi/roles.hpp"
#include "abi/users.hpp"
#include "model/c_spelling.hpp"
#include "model/nested_definitions.hpp"

namespace gpushim::gen {
namespace {

std::string from_to(const std::string& from, const std::string& to) {
  return fmt::format("from {} to {}", from, to);
}

using TypeTable = std::map<std::string, const Type*>;

// Returns the types by name. In `typedef struct x x; struct x {...};`, x is the definition.
TypeTable types_of(const Index& index) {
  TypeTable types = index.types;
  for (auto& [name, type] : types) {
    if (type->is_tag() && type->name == name) type = &index.resolve(*type);
  }
  return types;
}

// Where an enumerator is declared.
struct Home {
  std::string type_name;  // The outermost declaration.
  const Type* enumeration = nullptr;
  const Enumerator* entry = nullptr;
};

std::map<std::string, Home> homes_of_enumerators(const TypeTable& types) {
  std::map<std::string, Home> homes;
  for (const auto& named : types) {
    walk(*named.second, [&](const Type& type) {
      for (const Enumerator& entry : type.enumerators)
        homes.emplace(entry.name, Home{named.first, &type, &entry});
    });
  }
  return homes;
}

// Returns the alignment that an attribute gives to each typedef, which its type does not hold.
std::map<std::string, std::int64_t> typedef_alignments(const Index& index) {
  std::map<std::string, std::int64_t> alignments;
  for (const Declaration& declaration : index.api.declarations) {
    const auto listed = index.types.find(declaration.name);
    if (listed != index.types.end() && listed->second == &declaration.type)
      alignments.emplace(declaration.name, declaration.alignment);
  }
  return alignments;
}

class Comparison {
 public:
  Comparison(const Api& before, const Api& after, const AbiNames& names)
      : versions_{Index(before), Index(after), names} {
    for (const auto& [name, type] : old_types_) {
      // A renamed type may keep its old name as a macro.
      const auto now = new_types_.find(after_.follow(name, after.views.front()));
      if (now == new_types_.end()) continue;
      new_types_.emplace(name, now->second);
      if (type->layout && now->second->layout) types_.report_separately(*type, *now->second);
    }
  }

  std::vector<Change> run() {
    compare_functions();
    compare_aliases();
    compare_types();
    compare_typedef_alignments();
    compare_macros();
    compare_moved_enumerators();
    std::ranges::stable_sort(changes_, std::greater(), &Change::impact);
    return std::move(changes_);
  }

 private:
  // Reports the entries that only one version has, and visits those that both have.
  template <typename Table, typename Visitor>
  void match(Change::Kind removed, Change::Kind added, const Table& before, const Table& after,
             const Visitor& visit) {
    for (const auto& [name, entry] : before) {
      if (const auto now = after.find(name); now != after.end()) {
        visit(name, *entry, *now->second);
      } else {
        changes_.push_back({removed, name, "", Impact::source, {}});
      }
    }
    for (const auto& entry : after) {
      if (!before.contains(entry.first))
        changes_.push_back({added, entry.first, "", Impact::harmless, {}});
    }
  }

  void compare_functions() {
    match(Change::Kind::function_removed, Change::Kind::function_added, before_.functions,
          after_.functions,
          [&](const std::string& name, const Declaration& was, const Declaration& is) {
            if (was.label != is.label)
              changes_.push_back({Change::Kind::alias_moved,
                                  name,
                                  from_to(was.symbol(), is.symbol()),
                                  Impact::source,
                                  {}});
            const Impact impact = types_.compare_uses(was.type, is.type);
            const std::string from = c_spelling(was.type);
            const std::string to = c_spelling(is.type);
            if (from == to && impact == Impact::harmless) return;
            changes_.push_back(
                {Change::Kind::signature_changed,
                 name,
                 from == to ? "one of its types means something else" : from_to(from, to),
                 impact,
                 {}});
          });
  }

  [[nodiscard]] static std::string symbol_of(const Index& index, const std::string& name,
                                             const std::string& view) {
    std::string symbol = index.api.without_minor(index.follow(name, view));
    return index.functions.contains(symbol) ? symbol : "";
  }

  // Each name is reported once, for the first view in which it leads to another symbol.
  void compare_aliases() {
    std::set<std::string> names;
    for (const Declaration& declaration : before_.api.declarations) names.insert(declaration.name);
    for (const std::string& name : names) {
      for (const std::string& view : before_.api.views) {
        const std::string from = symbol_of(before_, name, view);
        const std::string to =
            contains(after_.api.views, view) ? symbol_of(after_, name, view) : "";
        if (from.empty() || to.empty()) continue;
        function_names_.insert(name);
        if (from == to) continue;
        const std::string where = view == before_.api.views.front() ? "" : " in the view " + view;
        changes_.push_back(
            {Change::Kind::alias_moved, name, from_to(from, to) + where, Impact::source, {}});
        break;
      }
    }
  }

  // Returns the functions of both versions that lead to the type in either. With a size, it leaves
  // out those that always have room for that many bytes.
  [[nodiscard]] Strings reached_by(const std::string& name,
                                   std::optional<std::int64_t> size = {}) const {
    std::set<std::string> functions = old_users_.functions(name, size);
    functions.merge(new_users_.functions(after_.follow(name, after_.api.views.front()), size));
    std::erase_if(functions, [&](const std::string& function) {
      return !before_.functions.contains(function) || !after_.functions.contains(function);
    });
    return {functions.begin(), functions.end()};
  }

  void compare_types() {
    match(
        Change::Kind::type_removed, Change::Kind::type_added, old_types_, new_types_,
        [&](const std::string& name, const Type& was, const Type& is) {
          if (was.layout && is.layout) {
            compare_definitions(name, was, is);
            return;
          }
          const Impact impact = types_.compare_uses(was, is);
          if (impact == Impact::harmless && c_spelling(was) == c_spelling(is)) return;
          changes_.push_back({Change::Kind::typedef_changed, name,
                              from_to(c_spelling(was), c_spelling(is)), impact, reached_by(name)});
        });
  }

  void compare_definitions(const std::string& name, const Type& was, const Type& is) {
    Difference difference = types_.compare_definitions(was, is);
    if (difference.empty()) return;
    const bool is_enum = was.kind == Type::Kind::enum_;
    Strings functions = reached_by(name);
    if (matches_any(versions_.names.opaque, name)) {
      difference = {};
      difference.add(Impact::harmless, "only the library reads what has changed");
    } else if (!is_enum && difference.impact() == Impact::abi) {
      // If the record has only grown, it breaks only the uses that have no room for it.
      const Difference with_room = types_.compare_definitions(was, is, Growth::has_room);
      const std::int64_t size = is.layout.value_or(Layout{}).size;
      if (with_room.impact() != Impact::abi) {
        Strings without_room = reached_by(name, size);
        if (without_room.empty() && old_users_.always_has_room(name, size)) {
          difference = with_room;
        } else {
          functions = std::move(without_room);
        }
      }
    }
    changes_.push_back({is_enum ? Change::Kind::enumeration_changed : Change::Kind::layout_changed,
                        name, difference.text(), difference.impact(), std::move(functions)});
  }

  void compare_typedef_alignments() {
    const auto text = [](std::int64_t bytes) {
      return bytes == 0 ? "none" : std::to_string(bytes);
    };
    const auto new_alignments = typedef_alignments(after_);
    for (const auto& [name, was] : typedef_alignments(before_)) {
      const auto is = new_alignments.find(name);
      if (is == new_alignments.end() || is->second == was) continue;
      changes_.push_back({Change::Kind::typedef_changed, name,
                          "its alignment attribute goes " + from_to(text(was), text(is->second)),
                          Impact::abi, reached_by(name)});
    }
  }

  // A name can be a macro in one version and an enumerator in the other.
  void compare_macros() {
    auto before = before_.macros;
    auto after = after_.macros;
    for (auto* macros : {&before, &after}) {
      for (auto entry = macros->begin(); entry != macros->end();) {
        const bool settled = function_names_.contains(entry->first) ||
                             compare_values(entry->first) ||
                             !symbol_of(after_, entry->first, after_.api.views.front()).empty();
        entry = settled ? macros->erase(entry) : std::next(entry);
      }
    }
    // A macro that the conditions test is the program's to set, so it cannot be taken away.
    for (const auto& condition : after_.api.conditions) {
      for (const std::string& name : identifiers_in(condition.first)) {
        if (!after.contains(name)) before.erase(name);
      }
    }
    match(Change::Kind::macro_removed, Change::Kind::macro_added, before, after,
          [&](const std::string& name, const Declaration& was, const Declaration& is) {
            if (replace_all(was.text, " ", "") == replace_all(is.text, " ", "")) return;
            changes_.push_back({Change::Kind::macro_changed,
                                name,
                                from_to(was.text, is.text),
                                is_version(name) ? Impact::harmless : Impact::source,
                                {}});
          });
  }

  // An enumeration with no name is known by its first enumerator, so it may not have been matched.
  void compare_moved_enumerators() {
    for (const auto& [name, home] : old_homes_) {
      const auto now = new_homes_.find(name);
      if (now != new_homes_.end() && now->second.type_name != home.type_name) compare_values(name);
    }
  }

  [[nodiscard]] bool is_version(const std::string& name) const {
    return is_version_macro(before_, name, versions_.names) &&
           is_version_macro(after_, name, versions_.names);
  }

  // Returns the home of the enumerator that the name is, or that it is a macro for.
  [[nodiscard]] static const Home* home_of(const std::string& name, const Index& index,
                                           const std::map<std::string, Home>& homes) {
    const auto found = homes.find(index.follow(name, index.api.views.front()));
    return found != homes.end() ? &found->second : nullptr;
  }

  [[nodiscard]] bool is_sentinel(const std::string& name) const {
    const AbiNames& names = versions_.names;
    const auto is_one_in = [&](const Index& index, const Home* home) {
      return home != nullptr &&
             EnumRoles(index, *home->enumeration, names).is_sentinel(*home->entry);
    };
    return !matches_any(names.in_use, name) &&
           (matches_any(names.sentinels, name) ||
            (is_one_in(before_, home_of(name, before_, old_homes_)) &&
             is_one_in(after_, home_of(name, after_, new_homes_))));
  }

  // Reports a changed value. Returns whether the name has a value in both versions.
  bool compare_values(const std::string& name) {
    const auto was = before_.value_of(name);
    const auto is = after_.value_of(name);
    if (!was || !is) return false;
    if (*was == *is || !compared_.insert(name).second) return true;
    const Home* home = home_of(name, before_, old_homes_);
    if (home == nullptr) home = home_of(name, after_, new_homes_);
    changes_.push_back({Change::Kind::value_changed, name,
                        from_to(std::to_string(*was), std::to_string(*is)),
                        is_version(name) || is_sentinel(name) ? Impact::harmless : Impact::abi,
                        home != nullptr ? reached_by(home->type_name) : Strings{}});
    return true;
  }

  Versions versions_;
  const Index& before_ = versions_.before;
  const Index& after_ = versions_.after;
  TypeTable old_types_ = types_of(before_);
  TypeTable new_types_ = types_of(after_);
  std::map<std::string, Home> old_homes_ = homes_of_enumerators(old_types_);
  std::map<std::string, Home> new_homes_ = homes_of_enumerators(new_types_);
  Users old_users_{before_, versions_.names};
  Users new_users_{after_, versions_.names};
  TypeComparer types_{versions_};
  std::set<std::string> function_names_;
  std::set<std::string> compared_;
  std::vector<Change> changes_;
};

}  // namespace

std::vector<Change> compare(const Api& before, const Api& after, const AbiNames& names) {
  // A stored model may have its definitions hoisted already, so both are brought to that form.
  return Comparison(with_shared_definitions_hoisted(before), with_shared_definitions_hoisted(after),
                    names)
      .run();
}

bool has_break(const std::vector<Change>& changes) {
  return std::ranges::any_of(
      changes, [](const Change& change) { return change.impact != Impact::harmless; });
}

std::set<std::string> functions_that_differ(const std::vector<Change>& changes) {
  std::set<std::string> names;
  for (const Change& change : changes) {
    if (change.impact != Impact::abi) continue;
    if (change.kind == Change::Kind::signature_changed) names.insert(change.name);
    names.insert(change.functions.begin(), change.functions.end());
  }
  return names;
}

}  // namespace gpushim::gen
