#include "failed_search.hpp"

#include "../search/candidate_check.hpp"
#include "../search/forced_source.hpp"
#include "../search/search_paths.hpp"
#include "../support/paths.hpp"

namespace gpushim::detail {
namespace {

Strings searched_folders(Arena& arena, const SearchPaths& paths, const Setting* settings,
                         const ForcedSource& forced) {
  Strings folders(arena);
  if (forced.kind == ForcedSource::Kind::path) folders.add(forced.path);
  if (forced.kind != ForcedSource::Kind::none) return folders;
  folders = chosen_folders(arena, settings);
  Strings system = os::library_path(arena);
  system.add_all(os::fallback_folders(arena, paths.prefix));
  for (const char* folder : system) {
    if (os::is_absolute(folder)) folders.add(folder);
  }
  folders.add_all(root_folders(arena, paths));
  folders.add_all(well_known_folders(arena, paths));
  return folders;
}

// The same outcome, with a rejection for each other file of the API in those folders.
Outcome with_other_files(Arena& arena, const Description& description, const Outcome& failed,
                         const ForcedSource& forced) {
  const SearchPaths& paths = description.paths;
  if (*paths.any_version == '\0') return failed;
  CandidateCheck check(arena, description, failed.settings);
  check.resume(failed);
  for (const char* folder : searched_folders(arena, paths, failed.settings, forced)) {
    for (const char* file : os::find_paths(arena, path_in(arena, folder, ""), paths.any_version)) {
      if (check.check_file(file) != CandidateCheck::Verdict::usable) continue;
      check.reject(file, GPUSHIM_NOT_INSTALLED,
                   "not tried, since no link with its soname leads to it");
    }
  }
  return check.outcome();
}

}  // namespace

Explanation explain_failed_search(Arena& arena, const Description& description,
                                  const Outcome& failed) {
  const bool is_disabled = failed.cause == GPUSHIM_DISABLED;
  const ForcedSource forced = is_disabled ? ForcedSource{ForcedSource::Kind::disabled}
                                          : find_forced_source(arena, description, failed.settings);
  const Outcome examined = with_other_files(arena, description, failed, forced);

  Strings lines(arena);
  lines.add(arena.format("%s: no usable library", description.api));
  if (forced.kind == ForcedSource::Kind::path)
    lines.add(arena.format("  %s names %s, so nothing else was tried", forced.set_by, forced.path));
  for (const auto [candidate, reason] : examined.rejections)
    lines.add(arena.format("  %s: %s", candidate, reason));
  lines.add(is_disabled ? "Take it out of GPUSHIM_DISABLE to use it." : description.advice);
  return {join(arena, lines, '\n'), examined.cause, examined.rejections};
}

}  // namespace gpushim::detail
