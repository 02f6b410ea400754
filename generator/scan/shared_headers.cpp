#include "scan/shared_headers.hpp"

#include "base/watchdog.hpp"

namespace gpushim::gen {
namespace {

// Returns the file's outermost guard, or "" if it has none or declares something outside it.
std::string whole_guard_of(const Api& api, const std::string& file) {
  std::set<std::string> outermost;
  for (const Declaration& declaration : api.declarations) {
    if (declaration.file != file || declaration.kind == Declaration::Kind::include) continue;
    std::string own;
    for (std::string guard = declaration.guard; !guard.empty() && api.guards.at(guard).file == file;
         guard = api.guards.at(guard).parent)
      own = guard;
    outermost.insert(own);
  }
  return outermost.size() == 1 ? *outermost.begin() : "";
}

// The vendor's copy of a file can take the place of ours if its guard keeps ours out. It must
// declare no function, since the installed version may not be the one that was bound.
bool can_be_replaced(const Api& api, const Spec& spec, const std::string& file) {
  return !file.starts_with("../") && !contains(spec.owner_of(file).public_names(), file) &&
         !whole_guard_of(api, file).empty() &&
         std::ranges::none_of(api.declarations, [&](const Declaration& declaration) {
           return declaration.file == file && declaration.is_callable();
         });
}

bool can_be_included(const Api& api, const Spec& spec, const IncludePath& path,
                     const std::string& file) {
  if (!can_be_replaced(api, spec, file)) return false;
  const Watchdog watchdog(file);
  return std::ranges::all_of(
      std::array{spec.views.front(), cxx_additions_view(false)}, [&](const View& view) {
        const Unit unit = parse_in_view("#include <" + file + ">\n", spec, view, path);
        return unit.errors().empty() &&
               std::ranges::all_of(
                   unit.top_level(CXCursor_InclusionDirective), [&](CXCursor include) {
                     const std::string name =
                         path.name_of(take(clang_getFileName(clang_getIncludedFile(include))));
                     return spec.header_of(name) == nullptr || can_be_replaced(api, spec, name);
                   });
      });
}

}  // namespace

void mark_shared_headers(Api& api, const Spec& spec, const IncludePath& path) {
  std::set<std::string> incomplete;
  for (const Omission& omission : api.omissions) {
    if (omission.is_unsupported && omission.kind != Omission::Kind::header)
      incomplete.insert(omission.file);
  }
  for (const std::string& file : incomplete) {
    if (can_be_included(api, spec, path, file))
      api.guards.at(whole_guard_of(api, file)).prefers_vendor = true;
  }
}

}  // namespace gpushim::gen
