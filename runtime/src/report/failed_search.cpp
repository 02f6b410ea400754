#include "failed_search.hpp"

#include "../search/candidate_check.hpp"
#include "../search/forced_source.hpp"
#include "../search/search_paths.hpp"
#include "../support/paths.hpp"

namespace gpushim::detail {
namespace {

Strings searched_folders(Arena& arena, const SearchPaths& paths, Settings settings,
                         const ForcedSource& forced) {
  if (forced.kind == ForcedSource::Kind::none) return all_search_folders(arena, paths, settings);
  Strings folders(arena);
  if (forced.kind == ForcedSource::Kind::path) folders.add(forced.path);
  return folders;
}

// The same outcome, with a rejection for each other file of the API in those folders.
Outcome with_other_files(Arena& arena, const Description& description, const Outcome& failed,
                         const ForcedSource& forced) {
  const SearchPaths& paths = description.paths;
  if (*paths.any_version == '\0' || failed.cause == GPUSHIM_STATIC_PROGRAM) return failed;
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

const char* advice_on(const Description& description, gpushim_cause cause) {
  switch (cause) {
    case GPUSHIM_DISABLED:
      return "Take it out of GPUSHIM_DISABLE to use it.";
    case GPUSHIM_STATIC_PROGRAM:
      return "Link the program dynamically to use it.";
    case GPUSHIM_OUT_OF_MEMORY:
      return "Free some memory, or raise the limit on address space (ulimit -v). The next call "
             "searches again.";
    case GPUSHIM_OUT_OF_DESCRIPTORS:
      return "Close some files, or raise the limit (ulimit -n). The next call searches again.";
    default:
      return description.advice;
  }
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
  lines.add(advice_on(description, examined.cause));
  return {join(arena, lines, '\n'), examined.cause, examined.rejections};
}

}  // namespace gpushim::detail
