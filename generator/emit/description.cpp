// What the runtime knows of a binding's library.
#include <fmt/format.h>

#include "emit/c_syntax.hpp"
#include "emit/emit.hpp"

namespace gpushim::gen {
namespace {

using namespace fmt::literals;

constexpr const char* description = R"({version_query}
constexpr gpushim::detail::Description gpushim_{binding}_description = {{
    /* api */ "{api}",
    /* binding */ "{binding}",
    /* before_version */ "{before_version}",
    /* after_version */ "{after_version}",
    /* advice */ "{advice}",
    /* variables */ {variables},
{places}    /* family */ {family},
    /* versions */ {versions},
    /* newest_major */ {newest_major},
    /* served */ {served},
    /* refused */ {refused},
    /* labels */ {labels},
    /* basic_symbols */ {basic_symbols},
    /* substitutes */ {substitutes},
    /* minor_stem */ "{minor_stem}",
    /* version_symbol */ "{version_symbol}",
    /* ask_version */ {ask_version},
}};
)";

constexpr const char* version_query = R"(
bool gpushim_{binding}_ask_version(void *function, gpushim_version_number &version) {{
  {number} value = 0{second};
  {take_status}reinterpret_cast<{pointer}>(function)({arguments});
  {if_answered}version = {{static_cast<int>({major}), static_cast<int>({minor})}};
  return {is_real};
}}
)";

std::string major_of(const std::string& version) { return version.substr(0, version.find('.')); }

// A major that the spec accepts counts only once the two have been compared.
Strings accepted_versions(const Binding& binding) {
  const LibrarySpec& library = binding.spec.library;
  if (!library.has_majors()) return {};
  Strings versions{std::to_string(binding.api.version.major)};
  const auto others = library.accepts.find(std::to_string(binding.api.version.major));
  for (const std::string& version : others != library.accepts.end() ? others->second : Strings{}) {
    if (binding.api.other_majors.contains(major_of(version))) versions.push_back(version);
  }
  return versions;
}

// A binding is made for its own major, and for those that it accepts and that have none.
Strings served_versions(const Binding& binding) {
  const auto& accepts = binding.spec.library.accepts;
  std::map<std::string, std::string> served;
  for (const auto& [major, versions] : accepts) served[major] = major;
  for (const auto& [major, versions] : accepts) {
    for (const std::string& version : versions) served.emplace(version, major);
  }
  for (const auto& other : binding.api.other_majors) {
    if (std::stoi(other.first) > binding.api.version.major)
      served.emplace(other.first, other.first);
  }
  Strings pairs;
  for (const auto& [version, major] : served)
    pairs.insert(pairs.end(), {version, binding.api.name + major});
  return pairs;
}

int newest_major(const Binding& binding) {
  if (!binding.spec.library.has_majors()) return 0;
  int newest = std::max(binding.api.version.major, 1);
  for (const auto& other : binding.api.other_majors)
    newest = std::max(newest, std::stoi(other.first));
  return newest;
}

Strings refused_symbols(const Binding& binding) {
  Strings pairs;
  for (const std::string& version : accepted_versions(binding)) {
    const auto other = binding.api.other_majors.find(major_of(version));
    if (!binding.spec.library.has_majors() || other == binding.api.other_majors.end()) continue;
    for (const std::string& symbol : other->second.differing)
      pairs.insert(pairs.end(), {version, symbol});
  }
  return pairs;
}

Strings substitutes(const Binding& binding) {
  auto pairs = binding.spec.library.substitutes;
  for (const Declaration& declaration : binding.api.declarations) {
    if (declaration.kind == Declaration::Kind::forwarder)
      pairs[declaration.name] = declaration.text;
  }
  Strings flat;
  for (const auto& [symbol, substitute] : pairs) flat.insert(flat.end(), {symbol, substitute});
  return flat;
}

bool is_in_a_family(const LibrarySpec& library) {
  const auto has_relatives = [](const Places& places) {
    return !places.siblings.empty() || !places.companion.empty();
  };
  return library.has_majors() || has_relatives(library.elf) || has_relatives(library.windows) ||
         has_relatives(library.macos);
}

Strings labels(const Binding& binding) {
  Strings pairs;
  for (const Symbol& symbol : binding.symbols()) {
    if (symbol.exported() != symbol.name)
      pairs.insert(pairs.end(), {symbol.name, symbol.exported()});
  }
  return pairs;
}

// Empty for an SDK too old to have the function.
std::string ask_version(const Binding& binding, const VersionQuery& query) {
  const Declaration* function = binding.find_function(query.function);
  if (function == nullptr) return "";
  const Type& type = function->type;
  const bool packed = !query.major.empty();
  const auto is_pointer = [](const Parameter& parameter) {
    return parameter.type.kind == Type::Kind::pointer;
  };
  if (type.parameters.size() != (packed ? 1 : 2) ||
      !std::ranges::all_of(type.parameters, is_pointer)) {
    throw Error("{} does not give a version through {}", query.function,
                packed ? "one pointer" : "two pointers");
  }
  const bool has_status = declare(type.target(), "") == binding.spec.failure.status;
  return fmt::format(
      version_query, "binding"_a = binding.name(),
      "number"_a = declare(type.parameters.front().type.target(), ""),
      "second"_a = packed ? "" : ", second = 0",
      "take_status"_a = has_status ? "const auto status = " : "",
      "pointer"_a = declare(pointer_to(type), ""),
      "arguments"_a = packed ? "&value" : "&value, &second",
      "if_answered"_a = has_status ? "if (status == " + binding.spec.failure.success + ") " : "",
      "major"_a = packed ? query.major : "value",
      "minor"_a = packed ? (query.minor.empty() ? "0" : query.minor) : "second",
      "is_real"_a = has_status && query.stub_status
                        ? fmt::format("static_cast<int>(status) != {}", *query.stub_status)
                        : "true");
}

}  // namespace

std::string emit_list(const Binding& binding, const Strings& entries, std::size_t to_a_line) {
  std::string text;
  for (std::size_t index = 0; index < entries.size(); ++index) {
    text += fmt::format("{}\"{}\\0\"", index % to_a_line == 0 ? "\n        " : " ",
                        escape(binding.with_version(entries[index])));
  }
  return text.empty() ? "\"\"" : text;
}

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
  const VersionQuery query = library.version.value_or(VersionQuery{});
  const std::string query_text = ask_version(binding, query);
  return fmt::format(
      description, "version_query"_a = query_text, "api"_a = spec.api, "binding"_a = binding.name(),
      "before_version"_a = escape(noun.substr(0, gap)),
      "after_version"_a = escape(noun.substr(noun.find('}', gap) + 1)),
      "advice"_a = escape(binding.with_version(advice)),
      "variables"_a = emit_list(binding, variables), "places"_a = emit_places(binding),
      "family"_a = is_in_a_family(library) ? "&gpushim::detail::family" : "nullptr",
      "labels"_a = emit_list(binding, labels(binding), 2),
      "versions"_a = emit_list(binding, accepted_versions(binding)),
      "newest_major"_a = newest_major(binding),
      "served"_a =
          emit_list(binding, library.has_majors() ? served_versions(binding) : Strings{}, 2),
      "refused"_a = emit_list(binding, refused_symbols(binding), 2),
      "basic_symbols"_a = emit_list(binding, library.basic_symbols),
      "substitutes"_a = emit_list(binding, substitutes(binding), 2),
      "minor_stem"_a = library.last_minor ? binding.with_version("_{major}_") : "",
      "version_symbol"_a = escape(query.function),
      "ask_version"_a =
          query_text.empty() ? "nullptr" : "gpushim_" + binding.name() + "_ask_version");
}

}  // namespace gpushim::gen
