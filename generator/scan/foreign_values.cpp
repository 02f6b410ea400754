// A failure value may come from a header that is not bound, as EIO does.
#include "model/c_spelling.hpp"
#include "scan/findings.hpp"

namespace gpushim::gen {
namespace {

std::set<std::string> names_of_failure_values(const FailureSpec& failure) {
  std::string text =
      join({failure.success, failure.no_library, failure.no_function, failure.value}, " ");
  for (const auto* values :
       {&failure.value_by_type, &failure.value_by_function, &failure.no_library_by_function}) {
    for (const auto& entry : *values) text += " " + entry.second;
  }
  return identifiers_in(text);
}

std::vector<Enumerator> enumerators_of(CXCursor enumeration) {
  std::vector<Enumerator> entries;
  for (const CXCursor entry : children_of(enumeration, CXCursor_EnumConstantDecl))
    entries.push_back({name_of(entry), clang_getEnumConstantDeclValue(entry)});
  return entries;
}

// Returns the ways in which the bound functions spell this enumeration as their result.
Strings spellings_as_result(CXCursor enumeration, const Unit& unit, const Findings& findings) {
  std::set<std::string> functions;
  for (const CXCursor function : unit.top_level(CXCursor_FunctionDecl)) {
    const CXType result = clang_getCanonicalType(clang_getCursorResultType(function));
    if (same(clang_getTypeDeclaration(result), enumeration)) functions.insert(name_of(function));
  }
  std::set<std::string> spellings;
  for (const Finding& finding : findings.declarations) {
    const Declaration& function = finding.declaration;
    if (function.is_callable() && functions.contains(function.name))
      spellings.insert(c_spelling(function.type.target()));
  }
  return {spellings.begin(), spellings.end()};
}

std::optional<std::int64_t> value_of_macro(const std::string& name, const Spec& spec,
                                           const IncludePath& path) {
  const View& view = spec.views.front();
  const Unit unit =
      parse_in_view(source_of(spec, view) + "const __auto_type gpushim_value = (" + name + ");\n",
                    spec, view, path);
  const Cursors variables = unit.top_level(CXCursor_VarDecl);
  return unit.errors().empty() ? integer_value(variables.back()) : std::nullopt;
}

}  // namespace

void find_foreign_values(const Unit& unit, const SourceMap& map, const Spec& spec,
                         const IncludePath& path, Findings& findings) {
  std::set<std::string> wanted = names_of_failure_values(spec.failure);
  if (wanted.empty()) return;
  for (const CXCursor enumeration : unit.top_level(CXCursor_EnumDecl)) {
    if (map.place_of(enumeration)) continue;
    const std::vector<Enumerator> entries = enumerators_of(enumeration);
    for (const Enumerator& entry : entries) {
      if (wanted.erase(entry.name) == 0) continue;
      findings.foreign_values[entry.name] = {entry.value,
                                             spellings_as_result(enumeration, unit, findings)};
      if (entry.name == spec.failure.success && is_identifier(spec.failure.status))
        findings.foreign_status = entries;
    }
  }
  for (const CXCursor macro : unit.top_level(CXCursor_MacroDefinition)) {
    // A macro from the command line is in no file, and the generated header does not define it.
    if (map.place_of(macro) || offset_of(clang_getCursorLocation(macro)).file == nullptr ||
        clang_Cursor_isMacroFunctionLike(macro) != 0 || wanted.erase(name_of(macro)) == 0)
      continue;
    findings.foreign_values[name_of(macro)].number = value_of_macro(name_of(macro), spec, path);
  }
}

}  // namespace gpushim::gen
