#include "abi/compare.hpp"

#include <fmt/core.h>

#include "abi/compare_types.hpp"
#include "model/c_spelling.hpp"
#include "model/nested_definitions.hpp"

namespace gpushim::gen {
namespace {

std::string from_to(const std::string& from, const std::string& to) {
  return fmt::format("from {} to {}", from, to);
}

class Comparison {
 public:
  Comparison(const Api& before, const Api& after, const AbiNames& names)
      : before_(before), after_(after), types_(before_, after_, names) {}

  std::vector<Change> run() {
    compare_functions();
    compare_aliases();
    compare_types();
    compare_macros();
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
            std::set<std::string> reached = before_.reach(was.type);
            reached.merge(after_.reach(is.type));
            for (const std::string& type : reached) reached_by_[type].push_back(name);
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

  void compare_types() {
    match(
        Change::Kind::type_removed, Change::Kind::type_added, before_.types, after_.types,
        [&](const std::string& name, const Type& was, const Type& is) {
          if (was.layout && is.layout) {
            const Difference difference = types_.compare_definitions(was, is);
            if (difference.details.empty()) return;
            changes_.push_back({was.kind == Type::Kind::enum_ ? Change::Kind::enumeration_changed
                                                              : Change::Kind::layout_changed,
                                name, join(difference.details, "; "), difference.impact,
                                reached_by_[name]});
            return;
          }
          const Impact impact = types_.compare_uses(was, is);
          if (impact == Impact::harmless && c_spelling(was) == c_spelling(is)) return;
          changes_.push_back({Change::Kind::typedef_changed, name,
                              from_to(c_spelling(was), c_spelling(is)), impact, reached_by_[name]});
        });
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

  static bool is_version(const std::string& name) {
    return matches_any({"*_VERSION", "*_VERSION_*"}, name);
  }

  [[nodiscard]] std::string enumeration_of(const std::string& enumerator) const {
    for (const Index* index : {&before_, &after_}) {
      for (const auto& [name, type] : index->types) {
        if (std::ranges::count(type->enumerators, enumerator, &Enumerator::name) != 0) return name;
      }
    }
    return "";
  }

  // Reports a changed value. Returns whether the name has a value in both versions.
  bool compare_values(const std::string& name) {
    const auto was = before_.value_of(name);
    const auto is = after_.value_of(name);
    if (!was || !is) return false;
    if (*was != *is && compared_.insert(name).second) {
      changes_.push_back(
          {Change::Kind::value_changed, name, from_to(std::to_string(*was), std::to_string(*is)),
           is_version(name) ? Impact::harmless : Impact::abi, reached_by_[enumeration_of(name)]});
    }
    return true;
  }

  Index before_;
  Index after_;
  TypeComparer types_;
  std::map<std::string, Strings> reached_by_;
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
