#include "scan/switches.hpp"

#include "base/watchdog.hpp"

namespace gpushim::gen {
namespace {

// For each function, type and enumerator: all that decides how programs that use it are compiled.
using Facts = std::map<std::string, std::string>;

// Other reserved names tell the compiler or the platform, which is not a program's choice.
bool is_left_to_programs(const std::string& name) {
  return !name.starts_with('_') || matches_any({"_[A-Z]*_SOURCE", "_[A-Z]*_BITS"}, name);
}

std::set<std::string> names_in_spec(const Spec& spec) {
  std::string text = join(spec.conditions, " ");
  for (const View& view : spec.views) text += " " + join(view.define, " ");
  return identifiers_in(text);
}

std::string shape_of(CXType type, bool follow_pointer = true) {
  type = clang_getCanonicalType(type);
  if (type.kind == CXType_Pointer)
    return follow_pointer ? "*" + shape_of(clang_getPointeeType(type), false) : "*";
  const bool is_integer = type.kind >= CXType_Bool && type.kind <= CXType_Int128;
  std::string shape = fmt::format("({} {} {})", is_integer ? 0 : static_cast<int>(type.kind),
                                  clang_Type_getSizeOf(type), clang_Type_getAlignOf(type));
  if (type.kind != CXType_FunctionProto) return shape;
  shape += shape_of(clang_getResultType(type));
  for (int index = 0; index < clang_getNumArgTypes(type); ++index)
    shape += shape_of(clang_getArgType(type, static_cast<unsigned>(index)));
  return shape;
}

std::string shape_of_declaration(CXCursor cursor) {
  std::string shape = shape_of(clang_getCursorType(cursor));
  const CXCursor tag =
      clang_getTypeDeclaration(clang_getCanonicalType(clang_getCursorType(cursor)));
  for (const CXCursor field : children_of(tag, CXCursor_FieldDecl)) {
    shape += fmt::format("{}@{}{}", name_of(field), clang_Cursor_getOffsetOfField(field),
                         shape_of(clang_getCursorType(field)));
  }
  return shape;
}

void add_facts(CXCursor cursor, Facts& facts) {
  const std::string name = name_of(cursor);
  for (const CXCursor entry : cursor.kind == CXCursor_EnumDecl
                                  ? children_of(cursor, CXCursor_EnumConstantDecl)
                                  : Cursors{})
    facts[name_of(entry)] = std::to_string(clang_getEnumConstantDeclValue(entry));
  if (cursor.kind == CXCursor_FunctionDecl && clang_isCursorDefinition(cursor) == 0) {
    const Cursors labels = children_of(cursor, CXCursor_AsmLabelAttr);
    facts[name] =
        (labels.empty() ? name : name_of(labels.front())) + shape_of(clang_getCursorType(cursor));
  } else if (is_c_name(name) &&
             (cursor.kind == CXCursor_TypedefDecl || cursor.kind == CXCursor_StructDecl ||
              cursor.kind == CXCursor_UnionDecl)) {
    facts[name] = shape_of_declaration(cursor);
  }
}

// Returns nothing if the headers do not compile in the view.
std::optional<Facts> facts_in(const View& view, const Spec& spec, const IncludePath& path) {
  const Watchdog watchdog(spec.headers.front().includes.front());
  const Unit unit = parse_in_view(source_of(spec, view), spec, view, path);
  if (!unit.errors().empty()) return std::nullopt;
  std::map<CXFile, bool> ours;
  const auto is_ours = [&](CXFile file) {
    const auto [known, is_new] = ours.try_emplace(file);
    if (is_new && file != nullptr)
      known->second = spec.header_of(path.name_of(take(clang_getFileName(file)))) != nullptr;
    return known->second;
  };
  Facts facts;
  std::map<std::string, std::string> aliases;
  for (const CXCursor cursor : unit.top_level()) {
    if (cursor.kind == CXCursor_MacroExpansion ||
        !is_ours(offset_of(clang_getCursorLocation(cursor)).file))
      continue;
    if (clang_isDeclaration(cursor.kind) != 0) {
      add_facts(cursor, facts);
      continue;
    }
    const std::vector<Token> tokens = unit.tokens(cursor);
    if (cursor.kind == CXCursor_MacroDefinition && tokens.size() == 2)
      aliases[tokens[0].text] = tokens[1].text;
    // The switch may bring in another of the library's files.
    if (cursor.kind == CXCursor_InclusionDirective && tokens.back().text.starts_with('"'))
      ours[clang_getIncludedFile(cursor)] = true;
  }
  for (const auto& [name, target] : aliases) {
    if (facts.contains(target)) facts[name] = facts.at(target);
  }
  return facts;
}

// Returns what `after` does to `before`, or "" if they are the same.
std::string effect_of(const Facts& before, const Facts& after) {
  std::map<std::string, Strings> names;
  for (const auto& [name, fact] : before) {
    const auto now = after.find(name);
    if (now == after.end()) {
      names["hides"].push_back(name);
    } else if (now->second != fact) {
      names["changes"].push_back(name);
    }
  }
  for (const auto& fact : after) {
    if (!before.contains(fact.first)) names["declares"].push_back(fact.first);
  }
  if (names.empty()) return "";
  const auto& [verb, list] = *names.begin();
  return verb + " " + list.front() +
         (list.size() > 1 ? fmt::format(" and {} more", list.size() - 1) : "");
}

}  // namespace

std::map<std::string, Switch> switches_in(const Unit& unit, const SourceMap& map, const Spec& spec,
                                          const Findings& findings) {
  std::set<std::string> fixed = names_in_spec(spec);
  for (const CXCursor macro : unit.top_level(CXCursor_MacroDefinition))
    fixed.insert(name_of(macro));
  std::set<std::string> include_guards;
  for (const Finding& finding : findings.declarations) {
    if (finding.declaration.name != finding.declaration.guard)
      include_guards.insert(finding.declaration.guard);
  }
  std::map<std::string, Switch> switches = map.tested();
  for (const Finding& finding : findings.declarations) {
    // This is `#ifndef X`, `#define X 4`, `#endif`. The default may be a number or a type.
    const Declaration& macro = finding.declaration;
    if (macro.name != macro.guard || include_guards.contains(macro.name) || macro.text.empty() ||
        macro.macro_parameters || !switches.contains(macro.name) ||
        names_in_spec(spec).contains(macro.name))
      continue;
    fixed.erase(macro.name);
    switches.at(macro.name).values.insert(macro.value ? "2" : "char");
    if (macro.value == 1) switches.at(macro.name).values.insert("0");
  }
  std::erase_if(switches, [&](const auto& tested) {
    return fixed.contains(tested.first) || !is_left_to_programs(tested.first);
  });
  return switches;
}

std::vector<Omission> frozen_switches(const std::map<std::string, Switch>& switches,
                                      const Spec& spec, const IncludePath& path) {
  std::vector<Omission> frozen;
  if (switches.empty()) return frozen;
  const Facts before = facts_in(spec.views.front(), spec, path).value_or(Facts{});
  constexpr int most_parses = 200;
  int parses = 0;
  for (const auto& [name, tested] : switches) {
    std::string reason;
    for (const std::string& value : tested.values) {
      if (++parses > most_parses) {
        reason = fmt::format("it was not tried, being past the limit of {} switches", most_parses);
        break;
      }
      View view = spec.views.front();
      view.define.push_back(fmt::format("{}={}", name, value));
      const std::string effect = effect_of(before, facts_in(view, spec, path).value_or(before));
      if (effect.empty()) continue;
      reason =
          fmt::format("the binding is made without -D{}, which {}", view.define.back(), effect);
      break;
    }
    if (!reason.empty())
      frozen.push_back({Omission::Kind::switch_, name, tested.file, reason, "", true});
  }
  return frozen;
}

}  // namespace gpushim::gen
