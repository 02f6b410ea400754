#include "abi/compare.hpp"

#include <fmt/core.h>

#include "abi/compare_types.hpp"
#include "emit/c_syntax.hpp"

namespace gpushim::gen {
namespace {

std::string spelling(Type type) {
  walk(type, [](Type& inner) {
    for (Parameter& parameter : inner.parameters) parameter.name.clear();
    inner.layout.reset();
  });
  return declare(type, "");
}

std::string went(const std::string& from, const std::string& to) {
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
  // Reports what only one side has, and visits what both have.
  template <typename Table, typename Visitor>
  void match(const std::string& what, const Table& before, const Table& after,
             const Visitor& visit) {
    for (const auto& [name, entry] : before) {
      if (const auto now = after.find(name); now != after.end()) {
        visit(name, *entry, *now->second);
      } else {
        changes_.push_back({what + " removed", name, "", Impact::source, {}});
      }
    }
    for (const auto& entry : after) {
      if (!before.contains(entry.first))
        changes_.push_back({what + " added", entry.first, "", Impact::harmless, {}});
    }
  }

  void compare_functions() {
    match(
        "function", before_.functions, after_.functions,
        [&](const std::string& name, const Declaration& was, const Declaration& is) {
          std::set<std::string> reached = before_.reach(was.type);
          reached.merge(after_.reach(is.type));
          for (const std::string& type : reached) reached_by_[type].push_back(name);
          if (was.label != is.label)
            changes_.push_back(
                {"alias moved", name, went(was.symbol(), is.symbol()), Impact::source, {}});
          const Impact impact = types_.compare_uses(was.type, is.type);
          const std::string from = spelling(was.type);
          const std::string to = spelling(is.type);
          if (from == to && impact == Impact::harmless) return;
          changes_.push_back({"signature changed",
                              name,
                              from == to ? "one of its types means something else" : went(from, to),
                              impact,
                              {}});
        });
  }

  [[nodiscard]] static std::string symbol_of(const Index& index, const std::string& name,
                                             const std::string& view) {
    std::string symbol = index.api.without_minor(index.follow(name, view));
    return index.functions.contains(symbol) ? symbol : "";
  }

  // A name counts once, in the first view in which it moves.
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
        changes_.push_back({"alias moved", name, went(from, to) + where, Impact::source, {}});
        break;
      }
    }
  }

  void compare_types() {
    match("type", before_.types, after_.types,
          [&](const std::string& name, const Type& was, const Type& is) {
            if (was.layout && is.layout) {
              const Difference difference = types_.compare_definitions(was, is);
              if (difference.details.empty()) return;
              changes_.push_back(
                  {was.kind == Type::Kind::enum_ ? "enumeration changed" : "layout changed", name,
                   join(difference.details, "; "), difference.impact, reached_by_[name]});
              return;
            }
            const Impact impact = types_.compare_uses(was, is);
            if (impact == Impact::harmless && spelling(was) == spelling(is)) return;
            changes_.push_back({"typedef changed", name, went(spelling(was), spelling(is)), impact,
                                reached_by_[name]});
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
    match("macro", before, after,
          [&](const std::string& name, const Declaration& was, const Declaration& is) {
            if (replace_all(was.text, " ", "") == replace_all(is.text, " ", "")) return;
            changes_.push_back({"macro changed",
                                name,
                                went(was.text, is.text),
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

  // Whether the name has a value in both versions.
  bool compare_values(const std::string& name) {
    const auto was = before_.value_of(name);
    const auto is = after_.value_of(name);
    if (!was || !is) return false;
    if (*was != *is && compared_.insert(name).second) {
      changes_.push_back({"value changed", name, went(std::to_string(*was), std::to_string(*is)),
                          is_version(name) ? Impact::harmless : Impact::abi,
                          reached_by_[enumeration_of(name)]});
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
  return Comparison(before, after, names).run();
}

bool has_break(const std::vector<Change>& changes) {
  return std::ranges::any_of(
      changes, [](const Change& change) { return change.impact != Impact::harmless; });
}

std::set<std::string> functions_that_differ(const std::vector<Change>& changes) {
  std::set<std::string> names;
  for (const Change& change : changes) {
    if (change.impact != Impact::abi) continue;
    if (change.kind == "signature changed") names.insert(change.name);
    names.insert(change.functions.begin(), change.functions.end());
  }
  return names;
}

}  // namespace gpushim::gen
