#include "scan/merge.hpp"

#include <limits>
#include <unordered_map>

#include "base/error.hpp"
#include "scan/condition.hpp"
#include "scan/identity.hpp"
#include "scan/refusal.hpp"

namespace gpushim::gen {
namespace {

using Kind = Declaration::Kind;

struct Entry {
  Declaration declaration;
  ViewSet seen_in = 0;
  std::string identity;
};

// Merges one view into the entries. A new declaration goes after everything that preceded it in
// this view, because it may depend on any of that.
void interleave(const Findings& view, ViewSet bit, std::vector<Entry>& entries) {
  std::unordered_map<std::string, std::size_t> positions;
  for (std::size_t index = 0; index < entries.size(); ++index) {
    positions[entries[index].identity] = index;
  }
  std::vector<std::vector<Entry>> new_before(entries.size() + 1);
  std::size_t reached = 0;
  for (const Finding& finding : view.declarations) {
    std::string identity = identity_of(finding.declaration);
    if (const auto known = positions.find(identity); known != positions.end()) {
      Entry& entry = entries[known->second];
      entry.seen_in |= bit;
      take_cxx_details(entry.declaration.type, finding.declaration.type);
      reached = std::max(reached, known->second + 1);
    } else {
      new_before[reached].push_back({finding.declaration, bit, std::move(identity)});
    }
  }
  std::vector<Entry> merged;
  for (std::size_t index = 0; index < new_before.size(); ++index) {
    std::ranges::move(new_before[index], std::back_inserter(merged));
    if (index < entries.size()) merged.push_back(std::move(entries[index]));
  }
  entries = std::move(merged);
}

class ConditionFinder {
 public:
  ConditionFinder(const Spec& spec, const std::vector<Findings>& views,
                  const std::vector<Entry>& entries, Api& api)
      : spec_(spec), api_(api) {
    for (std::size_t index = 0; index < entries.size(); ++index) {
      const Declaration& declaration = entries[index].declaration;
      if (declaration.kind == Kind::macro) last_definition_[declaration.name] = index;
    }
    for (const std::string& text : spec.conditions) {
      add_term(text, views_where([&](std::size_t index) {
                 return views[index].true_conditions.contains(text);
               }));
    }
    add_term("defined(__cplusplus)",
             views_where([&](std::size_t index) { return spec.views[index].is_cxx(); }));
    add_term("defined(__STDC_VERSION__) && __STDC_VERSION__ < 201112L",
             views_where(
                 [&](std::size_t index) { return spec.views[index].language == Language::c99; }));
  }

  template <typename Predicate>
  [[nodiscard]] ViewSet views_where(const Predicate& holds) const {
    ViewSet set = 0;
    for (std::size_t index = 0; index < spec_.views.size(); ++index) {
      if (holds(index)) set |= ViewSet{1} << index;
    }
    return set;
  }

  // Returns the views that could not have seen the declaration, whatever its condition is.
  [[nodiscard]] ViewSet blind_to(const Declaration& declaration) const {
    const bool cxx_file = contains(spec_.owner_of(declaration.file).cxx_includes, declaration.file);
    // What an own file declares has conditions of its own, so including that file needs none.
    const bool includes_own =
        declaration.kind == Kind::include && spec_.header_of(declaration.name) != nullptr;
    return views_where([&](std::size_t index) {
      const View& view = spec_.views[index];
      return includes_own || (cxx_file && !view.is_cxx() && declaration.kind != Kind::include) ||
             (view.only_adds && (declaration.kind != Kind::macro || !view.has_macros)) ||
             std::ranges::any_of(view.define, [&](const std::string& definition) {
               return definition.substr(0, definition.find('=')) == declaration.name;
             });
    });
  }

  std::string condition_for(const Entry& entry, std::size_t position, ViewSet blind) {
    std::vector<Condition> usable;
    for (const auto& [term, usable_from] : terms_) {
      if (usable_from <= position) usable.push_back(term);
    }
    const ViewSet unwanted =
        views_where([](std::size_t) { return true; }) & ~entry.seen_in & ~blind;
    std::optional<Condition>& found = answers_[{entry.seen_in, unwanted, usable.size()}];
    if (!found) found = separate(usable, entry.seen_in, unwanted);
    if (!found) {
      throw Error(
          "{}: {} is seen only in the views {}, and the spec's conditions cannot say that. {}",
          entry.declaration.file, entry.declaration.name, join(names(entry.seen_in), ", "),
          advice_on_conditions(spec_, usable, entry.seen_in, unwanted));
    }
    if (!found->text.empty()) api_.conditions.try_emplace(found->text, names(found->holds_in));
    return found->text;
  }

 private:
  // A condition can be used only after the last definition of each macro that it tests.
  void add_term(const std::string& text, ViewSet holds_in) {
    std::size_t usable_from = 0;
    for (const std::string& word : identifiers_in(text)) {
      if (const auto found = last_definition_.find(word); found != last_definition_.end()) {
        usable_from = std::max(usable_from, found->second + 1);
      }
    }
    terms_.emplace_back(Condition{text, holds_in}, usable_from);
  }

  [[nodiscard]] Strings names(ViewSet set) const {
    Strings found;
    for (std::size_t index = 0; index < spec_.views.size(); ++index) {
      if ((set >> index & 1) != 0) found.push_back(spec_.views[index].name);
    }
    return found;
  }

  const Spec& spec_;
  Api& api_;
  std::map<std::string, std::size_t> last_definition_;
  std::vector<std::pair<Condition, std::size_t>> terms_;
  std::map<std::tuple<ViewSet, ViewSet, std::size_t>, std::optional<Condition>> answers_;
};

// Returns the names that are declared in more than one way. These cannot be declared in every view.
std::set<std::string> names_with_variants(const std::vector<Entry>& entries) {
  std::set<std::string> once;
  std::set<std::string> twice;
  for (const Entry& entry : entries) {
    const Declaration& declaration = entry.declaration;
    if (!declaration.is_type() && !declaration.is_callable()) continue;
    if (!once.insert(declaration.name).second) twice.insert(declaration.name);
  }
  return twice;
}

void gather_omissions(const std::vector<Findings>& views, Api& api) {
  std::set<std::string> declared_macros;
  for (const Declaration& declaration : api.declarations) {
    if (declaration.kind == Kind::macro) declared_macros.insert(declaration.name);
  }
  std::map<Strings, Omission> sorted;
  for (const Findings& view : views) {
    for (const Omission& omission : view.omissions) {
      if (omission.kind == Omission::Kind::macro && declared_macros.contains(omission.name))
        continue;
      sorted.insert(
          {{omission.file, omission.kind_name(), omission.name, omission.reason}, omission});
    }
  }
  for (const auto& entry : sorted) api.omissions.push_back(entry.second);
}

}  // namespace

Api merge_views(const Spec& spec, const std::vector<Findings>& views) {
  constexpr std::size_t most_views = std::numeric_limits<ViewSet>::digits;
  if (views.size() > most_views) throw Error("a spec can have at most {} views", most_views);
  Api api;
  api.includes_in_place = true;
  std::vector<Entry> entries;
  for (std::size_t index = 0; index < views.size(); ++index) {
    api.views.push_back(spec.views[index].name);
    api.guards.insert(views[index].guards.begin(), views[index].guards.end());
    api.foreign_results.insert(views[index].foreign_results.begin(),
                               views[index].foreign_results.end());
    api.foreign_values.insert(views[index].foreign_values.begin(),
                              views[index].foreign_values.end());
    if (index == 0) api.foreign_status = views[index].foreign_status;
    interleave(views[index], ViewSet{1} << index, entries);
  }
  ConditionFinder finder(spec, views, entries, api);
  const ViewSet everywhere =
      finder.views_where([&](std::size_t index) { return spec.views[index].declare_everywhere; });
  const std::set<std::string> varying = names_with_variants(entries);
  for (std::size_t position = 0; position < entries.size(); ++position) {
    const Entry& entry = entries[position];
    Declaration& declaration = api.declarations.emplace_back(entry.declaration);
    declaration.when = finder.condition_for(entry, position, finder.blind_to(declaration));
    if ((entry.seen_in & everywhere) != 0 && !varying.contains(declaration.name) &&
        (declaration.is_type() || declaration.is_callable())) {
      std::swap(declaration.when, declaration.vendor_when);
    }
  }
  gather_omissions(views, api);
  return api;
}

}  // namespace gpushim::gen
