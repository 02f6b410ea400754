#include "base/error.hpp"
#include "scan/findings.hpp"
#include "scan/omissions.hpp"

namespace gpushim::gen {
namespace {

constexpr const char* stand_in_folder = "/gpushim-gen/stand-ins";

// Returns a source that includes the headers, and then has the compiler evaluate the spec's
// conditions and version as enumerators.
std::string main_source(const Spec& spec, const View& view) {
  std::string source;
  for (const Header& header : spec.headers) {
    for (const std::string& file : header.includes) source += fmt::format("#include <{}>\n", file);
    for (const std::string& file : view.is_cxx() ? header.cxx_includes : Strings{}) {
      source += fmt::format("#include <{}>\n", file);
    }
  }
  source += "#line 1 \"the spec's conditions and version\"\nenum gpushim_answers {\n";
  for (std::size_t index = 0; index < spec.conditions.size(); ++index) {
    source += fmt::format("#if {}\ngpushim_holds_{} = {},\n#endif\n", spec.conditions[index], index,
                          index);
  }
  if (!spec.version.major.empty()) source += "gpushim_major = " + spec.version.major + ",\n";
  if (!spec.version.minor.empty()) source += "gpushim_minor = " + spec.version.minor + ",\n";
  return source + "gpushim_end };\n";
}

void read_answers(const Unit& unit, const Spec& spec, Findings& findings) {
  const Cursors enums = unit.top_level(CXCursor_EnumDecl);
  for (const CXCursor answer : enums.empty() ? Cursors{} : children_of(enums.back())) {
    const std::string name = name_of(answer);
    const std::int64_t value = clang_getEnumConstantDeclValue(answer);
    if (name == "gpushim_major") findings.major = value;
    if (name == "gpushim_minor") findings.minor = value;
    if (name.starts_with("gpushim_holds_")) {
      findings.true_conditions.insert(spec.conditions.at(static_cast<std::size_t>(value)));
    }
  }
}

void find_includes(const Unit& unit, const SourceMap& map, const Spec& spec, Findings& findings) {
  std::set<std::pair<const Header*, std::string>> seen;
  // Our header must include whatever the vendor's headers were given with -include.
  const Header& first = spec.headers.front();
  for (std::size_t index = 1; index < spec.arguments.size(); ++index) {
    if (spec.arguments[index - 1] == "-include" &&
        seen.emplace(&first, spec.arguments[index]).second)
      findings.add(Declaration::Kind::include, spec.arguments[index],
                   {first.includes.front(), "", {}, 0});
  }
  for (const CXCursor cursor : unit.top_level(CXCursor_InclusionDirective)) {
    const std::optional<Place> place = map.place_of(cursor);
    if (!place) continue;
    const std::string found = map.name_of(clang_getIncludedFile(cursor));
    // A file that was found beside its includer needs its full name, as our header is elsewhere.
    const auto beside =
        (std::filesystem::path(place->file).parent_path() / name_of(cursor)).lexically_normal();
    const std::string name =
        spec.header_of(found) != nullptr || found == beside ? found : name_of(cursor);
    const Header* includer = spec.header_of(place->file);
    if (const auto omission = omitted_by_rule(spec, {Omission::Kind::header, name, name, "", ""})) {
      findings.omissions.push_back(*omission);
    } else if (spec.header_of(name) != nullptr && name != found) {
      throw Error("{}:{}: {} is not in the SDK; only another copy was found, {}", place->file,
                  place->line, name, take(clang_getFileName(clang_getIncludedFile(cursor))));
    } else if (spec.header_of(name) != includer && seen.emplace(includer, name).second) {
      findings.add(Declaration::Kind::include, name, *place).guard.clear();
    }
  }
}

}  // namespace

Unit parse_view(const Spec& spec, const View& view, const IncludePath& path) {
  Strings arguments{view.is_cxx() ? "-xc++" : "-xc",
                    "-std=gnu" + language_name(view.language).substr(1),
                    "-w",
                    "-I",
                    stand_in_folder,
                    "-I",
                    path.first().string()};
  for (const std::string& argument : spec.arguments) {
    if (!view.is_cxx() || !argument.starts_with("-std=")) arguments.push_back(argument);
  }
  if (view.macros_only) arguments.emplace_back("-ferror-limit=0");
  for (const std::string& macro : spec.define) arguments.push_back("-D" + macro);
  for (const std::string& macro : view.define) arguments.push_back("-D" + macro);
  for (const std::string& macro : view.undefine) arguments.push_back("-U" + macro);
  std::map<std::string, std::string> files;
  for (const auto& [name, text] : spec.stand_ins) {
    files[fmt::format("{}/{}", stand_in_folder, name)] = text;
  }
  Unit unit(main_source(spec, view), arguments, files);
  if (const Strings errors = unit.errors(); !errors.empty() && !view.macros_only) {
    throw Error("the headers do not compile{}:\n{}",
                spec.views.size() > 1 ? " in the view \"" + view.name + "\"" : "",
                join(errors, "\n"));
  }
  return unit;
}

Findings read_view(const Unit& unit, const Spec& spec, const View& view, const IncludePath& path) {
  const SourceMap map(unit, spec, path);
  Findings findings;
  findings.guards = map.guards();
  findings.has_macros_for_cxx = map.has_macros_for_cxx();
  read_answers(unit, spec, findings);
  if (!view.macros_only) find_includes(unit, map, spec, findings);
  find_macros(unit, map, spec, findings);
  if (!view.macros_only) find_declarations(unit, map, spec, view, findings);
  std::ranges::stable_sort(findings.declarations, {}, &Finding::order);
  return findings;
}

}  // namespace gpushim::gen
