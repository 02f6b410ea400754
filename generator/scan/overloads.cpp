#include "scan/overloads.hpp"

#include "model/c_spelling.hpp"
#include "scan/functions.hpp"
#include "scan/omissions.hpp"

namespace gpushim::gen {
namespace {

// Two declarations with the same key would be the same function.
std::string overload_key(const Declaration& function) {
  std::string key = function.name;
  for (Parameter parameter : function.type.parameters) {
    parameter.type.is_const = false;
    key += "," + c_spelling(parameter.type);
  }
  return key;
}

}  // namespace

void LostOverloads::note(CXCursor cursor, const Place& place, TypeReader& types) {
  if (cursor.kind != CXCursor_FunctionDecl && cursor.kind != CXCursor_FunctionTemplate) return;
  // With C linkage it is the C function itself, and a specialisation overloads nothing.
  if (cursor.kind == CXCursor_FunctionDecl &&
      (mangled_symbol(cursor).empty() || clang_Cursor_getNumTemplateArguments(cursor) > 0))
    return;
  const std::optional<Strings> parameters = type_parameters_of(cursor);
  if (!parameters) return;
  try {
    Type type = types.read_overload(cursor, *parameters);
    const std::set<std::string> used = identifiers_in(c_spelling(type));
    // A template whose arguments cannot be deduced is only ever called with <>, which fails anyway.
    if (!std::ranges::all_of(*parameters,
                             [&](const std::string& name) { return used.contains(name); }))
      return;
    Declaration& added = noted_.add(Declaration::Kind::deleted_overload, name_of(cursor), place);
    added.type = std::move(type);
    if (!parameters->empty()) added.macro_parameters = parameters;
  } catch (const Unsupported&) {
    return;  // It takes a type that is left out too, so no program has the arguments for it.
  }
}

void LostOverloads::add_to(Findings& findings) const {
  if (noted_.declarations.empty()) return;
  std::set<std::string> names;
  std::set<std::string> keys;
  for (const Finding& finding : findings.declarations) {
    if (!finding.declaration.is_callable()) continue;
    names.insert(finding.declaration.name);
    keys.insert(overload_key(finding.declaration));
  }
  for (const Finding& overload : noted_.declarations) {
    if (names.contains(overload.declaration.name) &&
        keys.insert(overload_key(overload.declaration)).second)
      findings.declarations.push_back(overload);
  }
}

}  // namespace gpushim::gen
