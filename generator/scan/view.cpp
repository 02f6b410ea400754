#include "base/error.hpp"
#include "emit/parts.hpp"
#include "scan/findings.hpp"
#include "scan/switches.hpp"

namespace gpushim::gen {
namespace {

constexpr const char* stand_in_folder = "/gpushim-gen/stand-ins";

// Returns a source that includes the headers, and then has the compiler evaluate the spec's
// conditions and version as enumerators.
std::string main_source(const Spec& spec, const View& view) {
  std::string source = source_of(spec, view);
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

void add_cxx_declarations(const Unit& unit, const SourceMap& map, const Spec& spec,
                          const View& view, const Findings& c, Findings& findings) {
  if (unit.errors().empty()) {
    std::set<std::string> in_c;
    for (const Finding& finding : c.declarations) {
      if (finding.declaration.has_type()) in_c.insert(finding.declaration.name);
    }
    find_includes(unit, map, spec, findings);
    find_declarations(unit, map, spec, view, in_c, findings);
  } else if (const auto test = map.tested().find("__cplusplus"); test != map.tested().end()) {
    const std::string& file = test->second.file;
    findings.omissions.push_back(
        {Omission::Kind::header, file, file,
         "the headers do not compile as C++, so what only C++ would see is not bound", "", true});
  }
}

}  // namespace

std::string source_of(const Spec& spec, const View& view) {
  return include_lines(spec.headers, view.is_cxx());
}

Unit parse_in_view(const std::string& source, const Spec& spec, const View& view,
                   const IncludePath& path) {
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
  if (view.only_adds) arguments.emplace_back("-ferror-limit=0");
  for (const std::string& macro : spec.define) arguments.push_back("-D" + macro);
  for (const std::string& macro : view.define) arguments.push_back("-D" + macro);
  for (const std::string& macro : view.undefine) arguments.push_back("-U" + macro);
  std::map<std::string, std::string> files;
  for (const auto& [name, text] : spec.stand_ins) {
    files[fmt::format("{}/{}", stand_in_folder, name)] = text;
  }
  // A library that comes by itself is scanned with our headers for the SDK that it builds on.
  for (const auto& [name, binding] : spec.uses) {
    if (is_identifier(binding) && !path.has(name))
      files[fmt::format("{}/{}", stand_in_folder, name)] =
          fmt::format("#include <{}>\n", part_path(binding, name));
  }
  return {source, arguments, files};
}

Unit parse_view(const Spec& spec, const View& view, const IncludePath& path) {
  Unit unit = parse_in_view(main_source(spec, view), spec, view, path);
  if (const Strings errors = unit.errors(); !errors.empty() && !view.only_adds) {
    throw Error("the headers do not compile{}:\n{}",
                std::ranges::count(spec.views, false, &View::only_adds) > 1
                    ? " in the view \"" + view.name + "\""
                    : "",
                join(errors, "\n"));
  }
  return unit;
}

Findings read_view(const Unit& unit, const Spec& spec, const View& view, const IncludePath& path,
                   std::vector<Findings>& earlier) {
  const SourceMap map(unit, spec, path);
  Findings findings;
  findings.guards = map.guards();
  findings.has_macros_for_cxx = map.has_macros_for_cxx();
  read_answers(unit, spec, findings);
  find_macros(unit, map, spec, findings);
  if (view.only_adds) {
    add_cxx_declarations(unit, map, spec, view, earlier.at(0), findings);
    reduce_to_additions(view, findings, earlier.at(0));
  } else {
    find_includes(unit, map, spec, findings);
    find_declarations(unit, map, spec, view, {}, findings);
  }
  if (earlier.empty()) {
    find_foreign_values(unit, map, spec, path, findings);
    findings.switches = switches_in(unit, map, spec, findings);
  }
  std::ranges::stable_sort(findings.declarations, {}, &Finding::order);
  return findings;
}

}  // namespace gpushim::gen
