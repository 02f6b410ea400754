// Which files each of the API's files includes, and where.
#include <limits>

#include "base/error.hpp"
#include "scan/findings.hpp"
#include "scan/omissions.hpp"

namespace gpushim::gen {
namespace {

using Kind = Declaration::Kind;

// A file that was found beside its includer needs its full name, as our header is elsewhere.
std::string included_name(CXCursor directive, const std::string& includer, const SourceMap& map,
                          const Spec& spec) {
  const std::string found = map.name_of(clang_getIncludedFile(directive));
  const auto beside =
      (std::filesystem::path(includer).parent_path() / name_of(directive)).lexically_normal();
  return spec.header_of(found) != nullptr || found == beside ? found : name_of(directive);
}

// A file that the spec leaves out still leads to the API's other files.
std::optional<Place> place_in_omitted_file(CXCursor directive, const SourceMap& map,
                                           const Spec& spec) {
  CXFile home = offset_of(clang_getCursorLocation(directive)).file;
  const std::string file = home != nullptr ? map.name_of(home) : "";
  if (spec.header_of(file) == nullptr ||
      spec.header_of(map.name_of(clang_getIncludedFile(directive))) == nullptr)
    return std::nullopt;
  return Place{file, "", {std::numeric_limits<unsigned>::max()}, 0};
}

}  // namespace

void find_includes(const Unit& unit, const SourceMap& map, const Spec& spec, Findings& findings) {
  std::set<std::pair<std::string, std::string>> seen;
  const auto add = [&](const std::string& name, const Place& place) {
    if (name != place.file && seen.emplace(place.file, name).second)
      findings.add(Kind::include, name, place);
  };
  for (const std::string& name : spec.forced_includes())
    add(name, {spec.headers.front().includes.front(), "", {}, 0});
  for (const CXCursor cursor : unit.top_level(CXCursor_InclusionDirective)) {
    CXFile included = clang_getIncludedFile(cursor);
    const std::optional<Place> place = map.place_of(cursor);
    if (!place) {
      if (const auto omitted = place_in_omitted_file(cursor, map, spec))
        add(map.name_of(included), *omitted);
      continue;
    }
    const std::string name = included_name(cursor, place->file, map, spec);
    const bool is_own = spec.header_of(name) != nullptr;
    if (const auto omission = omitted_by_rule(spec, {Omission::Kind::header, name, name, "", ""})) {
      findings.omissions.push_back(*omission);
      if (!is_own) continue;
    } else if (is_own && name != map.name_of(included)) {
      throw Error("{}:{}: {} is not in the SDK; only another copy was found, {}", place->file,
                  place->line, name, take(clang_getFileName(included)));
    }
    add(name, *place);
  }
}

}  // namespace gpushim::gen
