#include "model/selection.hpp"

#include "base/error.hpp"

namespace gpushim::gen {
namespace {

using Kind = Declaration::Kind;

constexpr const char* not_selected = "it is not among the functions that were asked for";

bool is_symbol(const Omission& omission) {
  return omission.kind == Omission::Kind::function ||
         omission.kind == Omission::Kind::inline_function ||
         omission.kind == Omission::Kind::variable;
}

const Omission* omission_matching(const Api& api, const std::string& glob) {
  const auto found = std::ranges::find_if(api.omissions, [&](const Omission& omission) {
    return is_symbol(omission) && matches_any({glob}, omission.name);
  });
  return found != api.omissions.end() ? &*found : nullptr;
}

// A matching alias always selects its function. With `through_calls`, any other matching macro also
// selects the functions that it calls.
std::set<std::string> picked_by(const Api& api, const std::string& glob, bool through_calls) {
  std::multimap<std::string, const Declaration*> by_name;
  std::set<std::string> seen;
  Strings pending;
  const Strings globs{glob};
  for (const Declaration& declaration : api.declarations) {
    if (declaration.kind != Kind::macro && !declaration.is_callable()) continue;
    by_name.emplace(declaration.name, &declaration);
    if (matches_any(globs, declaration.name) && seen.insert(declaration.name).second)
      pending.push_back(declaration.name);
  }
  std::set<std::string> functions;
  while (!pending.empty()) {
    const auto [first, last] = by_name.equal_range(pending.back());
    pending.pop_back();
    for (auto entry = first; entry != last; ++entry) {
      const Declaration& declaration = *entry->second;
      if (declaration.kind == Kind::function) functions.insert(declaration.name);
      if (!through_calls && !is_identifier(declaration.text)) continue;
      for (const std::string& word : identifiers_in(declaration.text)) {
        if (seen.insert(word).second) pending.push_back(word);
      }
    }
  }
  return functions;
}

}  // namespace

std::set<std::string> functions_matching(const Api& api, const std::string& glob) {
  return picked_by(api, glob, true);
}

void keep_functions(Api& api, const std::set<std::string>& kept, const std::string& reason) {
  std::erase_if(api.declarations, [&](const Declaration& declaration) {
    if (!declaration.is_callable()) return false;
    const bool is_function = declaration.kind == Kind::function;
    if (kept.contains(is_function ? declaration.name : declaration.text)) return false;
    api.omissions.push_back(
        {is_function ? Omission::Kind::function : Omission::Kind::inline_function, declaration.name,
         declaration.file, reason, ""});
    return true;
  });
}

void narrow(Api& api, const Strings& only, const Strings& exclude) {
  if (only.empty() && exclude.empty()) return;
  std::set<std::string> kept =
      only.empty() ? functions_matching(api, "*") : std::set<std::string>{};
  for (const std::string& glob : only) {
    std::set<std::string> picked = functions_matching(api, glob);
    const Omission* omission = picked.empty() ? omission_matching(api, glob) : nullptr;
    if (omission != nullptr)
      throw Error("only: {} {} is left out: {}", omission->kind_name(), omission->name,
                  omission->reason);
    if (picked.empty()) throw Error("only: no function matches {}", glob);
    kept.merge(picked);
  }
  for (const std::string& glob : exclude) {
    const std::set<std::string> picked = picked_by(api, glob, false);
    if (picked.empty() && omission_matching(api, glob) == nullptr)
      throw Error("exclude: no function matches {}", glob);
    for (const std::string& name : picked) kept.erase(name);
  }
  for (Omission& omission : api.omissions) {
    const bool wanted =
        (only.empty() || matches_any(only, omission.name)) && !matches_any(exclude, omission.name);
    if (!is_symbol(omission) || wanted) continue;
    omission.reason = not_selected;
    omission.is_unsupported = false;
  }
  keep_functions(api, kept, not_selected);
}

}  // namespace gpushim::gen
