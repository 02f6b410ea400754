#include "complaint.hpp"

#include "symbols.hpp"

namespace gpushim::detail {

const char* complaint(Arena& arena, const Description& description, const Outcome& outcome,
                      const char* symbol) {
  const auto called = [&](const char* version) {
    return arena.format("%s%s%s", description.before_version, version, description.after_version);
  };
  if (is_refused(description, outcome, symbol)) {
    const char* binding = paired_with(description.served, outcome.other_major);
    return arena.format(
        "%s is refused: its ABI differs between %s, which this program was built for, and %s "
        "(%s)%s",
        symbol, called(description.versions), called(outcome.other_major), outcome.path,
        binding != nullptr ? arena.format(". Link gpushim::%s to call it there", binding) : "");
  }
  const char* note = next(symbol);
  if (*note == '-') return arena.format("%s is not offered by this platform", symbol);
  const gpushim_version_number found = outcome.version;
  const gpushim_version_number since =
      *note != '\0' ? parse_version(note + 1) : gpushim_version_number{};
  const char* version = arena.format("%d.%d", found.major, found.minor);
  if (found.major == 0 && *note == '!')
    return arena.format("%s needs %s, and is missing from %s", symbol, called(note + 1),
                        outcome.path);
  if (found.major != 0 &&
      (found.major != since.major ? found.major < since.major : found.minor < since.minor)) {
    return arena.format("%s %s %s; this one is %s (%s)", symbol, *note == '!' ? "needs" : "is in",
                        called(note + 1), version, outcome.path);
  }
  return arena.format("%s is missing from %s%s%s", symbol, outcome.path,
                      found.major != 0 ? arena.format(", which is %s", called(version)) : "",
                      *note == '+' ? ". Take it from the platform's table of extensions" : "");
}

}  // namespace gpushim::detail
