#if defined(GPUSHIM_TRACING)
#include "filter.hpp"

#include <gpushim/detail/traced_call.hpp>

#include "../os/os.hpp"

namespace gpushim::detail::trace {
namespace {

bool covers(Arena& arena, const char* glob, const char* function, StringList variant_suffixes) {
  if (os::glob_matches(glob, function)) return true;
  for (const char* suffix : variant_suffixes) {
    if (os::glob_matches(arena.format("%s%s", glob, suffix), function)) return true;
  }
  return false;
}

}  // namespace

bool filter_picks(const char* filter, const char* function, StringList variant_suffixes) {
  Arena arena;
  const Strings globs = split(arena, filter, ", ");
  // Users may leave out the underscores that a reserved symbol starts with.
  const char* bare_name = function + std::strspn(function, "_");
  bool picked = !globs.empty() && starts_with(*globs.begin(), "-");
  for (const char* glob : globs) {
    const char* excluded = after_prefix(glob, "-");
    const char* pattern = excluded != nullptr ? excluded : glob;
    if (covers(arena, pattern, *pattern == '_' ? function : bare_name, variant_suffixes))
      picked = excluded == nullptr;
  }
  return picked;
}

bool is_picked(const char* function, StringList variant_suffixes) noexcept {
  const char* filter = os::variable("GPUSHIM_TRACE_FILTER");
  return filter == nullptr || filter_picks(filter, function, variant_suffixes);
}

}  // namespace gpushim::detail::trace
#endif
