#include "upgrade/history.hpp"

#include <charconv>

#include "abi/compare.hpp"
#include "spec_reader/targets.hpp"

namespace gpushim::gen {
namespace {

using Kind = Declaration::Kind;

// Splits the revision out of a name: f_v2_async gives f_async and 2. With no number, it is 1.
std::pair<std::string, int> split_at_number(const std::string& name) {
  const std::size_t mark = name.rfind("_v");
  int number = 1;
  if (mark == std::string::npos) return {name, number};
  const auto [rest, error] =
      std::from_chars(name.data() + mark + 2, name.data() + name.size(), number);
  return {error == std::errc{} ? name.substr(0, mark) + rest : name, number};
}

Version decode_version(int number, const VersionSource& source) {
  return {static_cast<int>(number / source.typedef_major_unit),
          static_cast<int>(number % source.typedef_major_unit / source.typedef_minor_unit)};
}

// Some SDKs have a typedef for each revision of a function, named after the version that added the
// revision. Sorting both lists pairs each revision with its version.
void date_by_typedefs(Api& api, const VersionSource& source) {
  std::map<std::string, std::map<int, Declaration*>> revisions;
  std::map<std::string, std::set<int>> versions;
  for (Declaration& declaration : api.declarations) {
    const auto [family, number] = split_at_number(declaration.name);
    if (declaration.kind == Kind::function) revisions[family][number] = &declaration;
    if (declaration.kind == Kind::type_name && family.starts_with(source.typedef_prefix)) {
      versions[family.substr(source.typedef_prefix.size())].insert(number);
    }
  }
  for (const auto& [family, functions] : revisions) {
    if (versions[family].size() != functions.size()) continue;
    auto version = versions[family].begin();
    for (const auto& function : functions) {
      function.second->since = decode_version(*version, source);
      function.second->since_is_first = true;
      ++version;
    }
  }
}

void date_by_views(Api& api, const Spec& spec) {
  for (Declaration& function : api.declarations) {
    if (function.kind != Kind::function ||
        (spec.extensions && contains(spec.extensions->files, function.file)))
      continue;
    for (const View& view : spec.views) {
      if (!view.version || !api.holds(function.when, view.name)) continue;
      function.since = std::min(function.since, *view.version);
      function.since_is_first = true;
    }
  }
}

}  // namespace

void date_functions(Api& api, const Spec& spec, const std::vector<Api>& known) {
  std::map<std::string, Version> first_seen;
  for (const Api& other : known) {
    for (const Declaration& function : other.declarations) {
      if (function.kind != Kind::function) continue;
      Version& version =
          first_seen.try_emplace(other.without_minor(function.name), function.since).first->second;
      version = std::min(version, function.since);
    }
  }
  for (Declaration& function : api.declarations) {
    if (function.kind != Kind::function) continue;
    if (function.since == Version{}) function.since = api.version;
    const auto seen = first_seen.find(api.without_minor(function.name));
    if (seen != first_seen.end()) function.since = std::min(function.since, seen->second);
  }
  if (!spec.version.typedef_prefix.empty()) date_by_typedefs(api, spec.version);
  date_by_views(api, with_targets(spec, api.declarations));
}

void compare_with_other_majors(Api& api, const Spec& spec, const std::vector<Api>& known) {
  for (const Api& other : known) {
    if (other.version.major == api.version.major) continue;
    OtherMajor& entry = api.other_majors[std::to_string(other.version.major)];
    std::set<std::string> differing =
        functions_that_differ(other.version < api.version ? compare(other, api, spec.abi)
                                                          : compare(api, other, spec.abi));
    differing.insert(entry.differing.begin(), entry.differing.end());
    entry.differing = {differing.begin(), differing.end()};
    if (!contains(entry.releases, other.release)) entry.releases.push_back(other.release);
    std::ranges::sort(entry.releases);
  }
}

}  // namespace gpushim::gen
