// What the runtime knows of a binding's library.
#include <fmt/format.h>

#include "emit/assignments.hpp"
#include "emit/emit.hpp"

namespace gpushim::gen {
namespace {

Strings basic_symbols(const Binding& binding) {
  Strings names = binding.spec.library.basic_symbols;
  std::erase_if(names, [&](const std::string& name) {
    return binding.is_older_than_default() && is_identifier(name) &&
           std::ranges::count(binding.symbols(), name, &Symbol::name) == 0;
  });
  return names;
}

using namespace fmt::literals;

constexpr const char* description_text = R"({version_query}
static constexpr gpushim::detail::Description gpushim_{binding}_describe() {{
  gpushim::detail::Description library;
{members}{paths}  return library;
}}

static constexpr gpushim::detail::Description gpushim_{binding}_description = gpushim_{binding}_describe();
)";

std::string major_of(const std::string& version) { return version.substr(0, version.find('.')); }

// A major that the spec accepts counts only once the two have been compared.
Strings accepted_versions(const Binding& binding) {
  const LibrarySpec& library = binding.spec.library;
  Strings versions{std::to_string(binding.api.version.major)};
  const auto others = library.accepts.find(std::to_string(binding.api.version.major));
  for (const std::string& version : others != library.accepts.end() ? others->second : Strings{}) {
    if (binding.api.other_majors.contains(major_of(version))) versions.push_back(version);
  }
  return versions;
}

// A binding is made for its own major, and for those that it accepts and that have none.
StringPairs bindings_by_version(const Binding& binding) {
  const auto& accepts = binding.spec.library.accepts;
  std::map<std::string, std::string> majors;
  for (const auto& [major, versions] : accepts) majors[major] = major;
  for (const auto& [major, versions] : accepts) {
    for (const std::string& version : versions) majors.emplace(version, major);
  }
  for (const auto& other : binding.api.other_majors) {
    if (std::stoi(other.first) > binding.api.version.major)
      majors.emplace(other.first, other.first);
  }
  StringPairs pairs;
  for (const auto& [version, major] : majors) pairs.emplace_back(version, binding.api.name + major);
  return pairs;
}

int newest_major(const Binding& binding) {
  int newest = std::max(binding.api.version.major, 1);
  for (const auto& other : binding.api.other_majors)
    newest = std::max(newest, std::stoi(other.first));
  return newest;
}

StringPairs refused_symbols(const Binding& binding) {
  StringPairs pairs;
  for (const std::string& version : accepted_versions(binding)) {
    const auto other = binding.api.other_majors.find(major_of(version));
    if (other == binding.api.other_majors.end()) continue;
    for (const std::string& symbol : other->second.differing) pairs.emplace_back(version, symbol);
  }
  return pairs;
}

StringPairs substitutes(const Binding& binding) {
  auto pairs = binding.spec.library.substitutes;
  for (const Declaration& declaration : binding.api.declarations) {
    if (declaration.kind == Declaration::Kind::forwarder)
      pairs[declaration.name] = declaration.text;
  }
  return {pairs.begin(), pairs.end()};
}

StringPairs labels(const Binding& binding) {
  StringPairs pairs;
  for (const Symbol& symbol : binding.symbols()) {
    if (symbol.exported() != symbol.name) pairs.emplace_back(symbol.name, symbol.exported());
  }
  return pairs;
}

}  // namespace

std::string emit_description(const Binding& binding) {
  const Spec& spec = binding.spec;
  const LibrarySpec& library = spec.library;
  const std::string variable = "GPUSHIM_" + upper(spec.api) + "_PATH";
  Strings variables{variable};
  if (!binding.api.unnumbered)
    variables.insert(variables.begin(), "GPUSHIM_" + upper(binding.name()) + "_PATH");
  const std::string advice =
      fmt::format("{}, or set {} to the file or its folder.",
                  library.advice.empty() ? "Install " + spec.title : library.advice, variable);
  const std::string noun = library.noun.empty() ? spec.title + " {version}" : library.noun;
  const std::size_t gap = noun.find("{version}");
  if (gap == std::string::npos) throw Error("the library's noun has no {{version}} in it");

  Assignments members(binding, "library");
  members.add_string("api", spec.api);
  members.add_string("binding", binding.name());
  members.add_string("before_version", noun.substr(0, gap));
  members.add_string("after_version", noun.substr(noun.find('}', gap) + 1));
  members.add_string("advice", binding.with_version(advice));
  members.add_list("variables", variables);
  if (library.has_majors()) {
    members.add_list("versions", accepted_versions(binding));
    members.add("newest_major", std::to_string(newest_major(binding)));
    members.add_pairs("bindings", bindings_by_version(binding));
    members.add_pairs("refused", refused_symbols(binding));
  }
  members.add_pairs("labels", labels(binding));
  members.add_list("basic_symbols", basic_symbols(binding));
  members.add_pairs("substitutes", substitutes(binding));
  if (library.last_minor) members.add_string("before_minor", binding.with_version("_{major}_"));
  if (!library.static_programs) members.add("works_in_static_programs", "false");
  const VersionQuery version = library.version.value_or(VersionQuery{});
  members.add_string("version_symbol", version.function);
  if (version.gives_major) members.add("version_gives_major", "true");
  members.add_pairs("misreported", {version.misreported.begin(), version.misreported.end()});
  std::string query;
  if (has_version_query(binding)) {
    const std::string function = fmt::format("gpushim_{}_ask_version", binding.name());
    members.add("ask_version", function);
    query = fmt::format("\nstatic bool {}(void *function, gpushim_version_number &version);\n",
                        function);
  }
  return fmt::format(description_text, "version_query"_a = query, "binding"_a = binding.name(),
                     "members"_a = members.text(), "paths"_a = emit_search_paths(binding));
}

}  // namespace gpushim::gen
