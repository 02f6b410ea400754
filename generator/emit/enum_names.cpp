// name(): from an enumerator's value to its name.
#include <fmt/format.h>

#include "emit/c_syntax.hpp"
#include "emit/emit.hpp"
#include "model/c_spelling.hpp"

namespace gpushim::gen {
namespace {

using namespace fmt::literals;

constexpr const char* tables_file = R"(// {banner}
#include <gpushim/detail/enum_names.hpp>

// Each table has arrays of its own, so that the linker can drop those that are not used.
namespace gpushim::detail {{
{tables}
// Every function's symbol, for `gpushim info`.
extern "C" GPUSHIM_DETAIL_HIDDEN const char gpushim_{binding}_symbols[] ={symbols}
    "";

}}  // namespace gpushim::detail
)";

constexpr const char* status_table = R"(
// This table is here so that the refusals, which may use it, do not bring in all the others.
namespace gpushim::detail {{{table}}}  // namespace gpushim::detail
)";

constexpr const char* one_table = R"(
static const long long {table}_values[] = {{{values}}};
static const char {table}_text[] ={names}
    "unknown {name}";
extern "C" const EnumNames {table} = {{{table}_values, {table}_text, {count}}};
)";

constexpr const char* functions = R"(namespace gpushim::detail {{
extern "C" {{
{tables}}}
}}  // namespace gpushim::detail

namespace gpushim::{binding} {{

{overloads}
}}  // namespace gpushim::{binding}
)";

struct Enumeration {
  std::string name;
  std::string spelling;
  std::vector<Enumerator> entries;
  const Header* header = nullptr;
};

// Status codes that are no enumeration of the API's own: another library's, or macros. Of macros,
// they are success and those with a negative value.
Enumeration undeclared_status(const Binding& binding) {
  const FailureSpec& failure = binding.spec.failure;
  Enumeration codes{failure.status, failure.status, binding.api.foreign_status,
                    &binding.spec.headers.front()};
  for (const Declaration& macro : binding.api.declarations) {
    if (macro.value && (*macro.value < 0 || macro.name == failure.success) &&
        contains(failure.status_macro_files, macro.file)) {
      codes.entries.push_back({macro.name, *macro.value});
    }
  }
  return codes;
}

std::vector<Enumeration> enumerations(const Binding& binding) {
  std::vector<Enumeration> found{undeclared_status(binding)};
  if (found.front().entries.empty()) found.clear();
  if (binding.declares("name") && binding.find_function("name") == nullptr) return {};
  for (const Declaration& declaration : binding.api.declarations) {
    const Type& type = declaration.type;
    const bool is_tag = declaration.kind == Declaration::Kind::tag;
    if (type.enumerators.empty() || (is_tag && type.name.empty())) continue;
    const auto known = std::ranges::find(found, declaration.name, &Enumeration::name);
    if (known == found.end()) {
      const bool renamed = is_tag && (type.clashes || is_cxx_keyword(type.name));
      found.push_back({declaration.name,
                       (is_tag ? "enum ::" : "::") + declaration.name + (renamed ? "_" : ""),
                       type.enumerators, binding.spec.header_of(declaration.file)});
    } else {
      known->entries.insert(known->entries.end(), type.enumerators.begin(), type.enumerators.end());
    }
  }
  return found;
}

std::string table_name(const Binding& binding, const Enumeration& enumeration) {
  return fmt::format("gpushim_{}_names_{}", binding.name(), enumeration.name);
}

std::string emit_table(const Binding& binding, const Enumeration& enumeration) {
  Strings values;
  std::set<std::int64_t> seen;
  std::string names;
  for (const Enumerator& entry : enumeration.entries) {
    if (!seen.insert(entry.value).second) continue;  // A value keeps its first name.
    values.push_back(c_literal(entry.value));
    names += "\n    \"" + entry.name + "\\0\"";
  }
  return fmt::format(one_table, "name"_a = enumeration.name, "values"_a = join(values, ", "),
                     "names"_a = names, "table"_a = table_name(binding, enumeration),
                     "count"_a = values.size());
}

bool is_used_by_refusals(const Binding& binding, const Enumeration& enumeration) {
  const FailureSpec& failure = binding.spec.failure;
  const auto type = binding.index().types.find(replace_all(failure.status, "enum ", ""));
  return !failure.error_strings.empty() &&
         (enumeration.name == failure.status ||
          (type != binding.index().types.end() &&
           enumeration.name == binding.index().name_of(binding.resolve(*type->second))));
}

}  // namespace

std::string with_status_cases(const Binding& binding, const std::string& supplement) {
  constexpr const char* mark = "GPUSHIM_DETAIL_STATUS_CASES";
  if (supplement.find(mark) == std::string::npos) return supplement;
  Strings cases;
  std::set<std::int64_t> seen;
  for (const Enumeration& enumeration : enumerations(binding)) {
    if (enumeration.name != binding.spec.failure.status) continue;
    for (const Enumerator& entry : enumeration.entries) {
      if (seen.insert(entry.value).second)
        cases.push_back(fmt::format("case {0}: return \"{0}\";", entry.name));
    }
  }
  return replace_all(supplement, mark, join(cases, "\n    "));
}

bool has_status_names(const Binding& binding) {
  const std::string& status = binding.spec.failure.status;
  const auto type = binding.index().types.find(replace_all(status, "enum ", ""));
  return !enumerations(binding).empty() && (!undeclared_status(binding).entries.empty() ||
                                            (type != binding.index().types.end() &&
                                             !binding.resolve(*type->second).enumerators.empty()));
}

std::map<std::string, std::string> name_tables(const Binding& binding) {
  std::map<std::string, std::string> tables;
  for (const Enumeration& enumeration : enumerations(binding))
    tables[enumeration.name] = table_name(binding, enumeration);
  return tables;
}

std::string emit_name_tables(const Binding& binding) {
  std::string tables;
  for (const Enumeration& enumeration : enumerations(binding)) {
    if (!is_used_by_refusals(binding, enumeration)) tables += emit_table(binding, enumeration);
  }
  std::string symbols;
  for (const Symbol& symbol : binding.symbols()) {
    if (symbol.when.empty() && symbol.has_slot()) symbols += "\n    \"" + symbol.name + "\\0\"";
  }
  return fmt::format(tables_file, "banner"_a = binding.banner(), "binding"_a = binding.name(),
                     "symbols"_a = symbols, "tables"_a = tables);
}

std::string emit_status_name_table(const Binding& binding) {
  std::string text;
  for (const Enumeration& enumeration : enumerations(binding)) {
    if (is_used_by_refusals(binding, enumeration))
      text += fmt::format(status_table, "table"_a = emit_table(binding, enumeration));
  }
  return text;
}

std::string emit_name_functions(const Binding& binding, const Header& header) {
  std::string tables;
  Lines overloads;
  for (const Enumeration& enumeration : enumerations(binding)) {
    if (enumeration.header != &header) continue;
    const std::string table = table_name(binding, enumeration);
    tables += "GPUSHIM_DETAIL_PUBLIC extern const EnumNames " + table + ";\n";
    overloads.add(fmt::format("inline const char *name({} value) noexcept {{ return "
                              "gpushim::detail::name_of(gpushim::detail::{}, value); }}\n",
                              enumeration.spelling, table),
                  binding.when_declared(enumeration.name));
  }
  return fmt::format(functions, "tables"_a = tables, "binding"_a = binding.name(),
                     "overloads"_a = overloads.text());
}

}  // namespace gpushim::gen
