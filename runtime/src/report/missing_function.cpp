#include "missing_function.hpp"

#include "../search/major_versions.hpp"
#include "../search/symbols.hpp"
#include "../support/version.hpp"
#include "wrong_major.hpp"

namespace gpushim::detail {
namespace {

const char* version_text(Arena& arena, gpushim_version_number version) {
  return arena.format("%d.%d", version.major, version.minor);
}

const char* refused_message(Arena& arena, const Description& description, const Outcome& loaded,
                            const char* symbol) {
  const char* major = loaded.source.other_major;
  const char* binding = binding_for(description, major);
  return arena.format(
      "%s is refused: its ABI differs between %s, which this program was built for, and %s (%s)%s",
      symbol, version_phrase(arena, description, description.versions.front()),
      version_phrase(arena, description, major), loaded.path,
      binding != nullptr ? arena.format(". Link gpushim::%s to call it there", binding) : "");
}

}  // namespace

const char* missing_function_message(Arena& arena, const Description& description,
                                     const Outcome& loaded, const Symbol& symbol) {
  const Availability availability = symbol.facts.availability;
  if (is_refused(description, loaded.source, symbol.name))
    return refused_message(arena, description, loaded, symbol.name);
  if (availability == Availability::not_on_platform)
    return arena.format("%s is not offered by this platform", symbol.name);

  const bool has_version = loaded.version.major != 0;
  const char* found = version_text(arena, loaded.version);
  const char* needed =
      version_phrase(arena, description, version_text(arena, symbol.facts.since()));
  if (availability == Availability::newer_than_platform)
    return arena.format("%s needs %s, and its first argument belongs to an older platform",
                        symbol.name, needed);
  const bool is_exact = availability == Availability::first_in;
  if (!has_version && is_exact)
    return arena.format("%s needs %s, and is missing from %s", symbol.name, needed, loaded.path);
  if (has_version && is_older(loaded.version, symbol.facts.since())) {
    return arena.format("%s %s %s; this one is %s (%s)", symbol.name, is_exact ? "needs" : "is in",
                        needed, found, loaded.path);
  }
  return arena.format(
      "%s is missing from %s%s%s", symbol.name, loaded.path,
      has_version ? arena.format(", which is %s", version_phrase(arena, description, found)) : "",
      availability == Availability::extension ? ". Take it from the platform's table of extensions"
                                              : "");
}

}  // namespace gpushim::detail
