#include "complaint.hpp"

#include "symbols.hpp"

namespace gpushim::detail {

void add_complaint(const Description& description, const Outcome& outcome, const char* symbol,
                   Text& text) {
  const char* before = description.before_version;
  const char* behind = description.after_version;
  const char* note = next(symbol);
  text.add({symbol});
  if (is_refused(description, outcome, symbol)) {
    text.add({" is refused: its ABI differs between ", before, description.versions, behind,
              ", which this program was built for, and ", before, outcome.other_major, behind, " (",
              outcome.path, ")"});
    const char* binding = paired_with(description.served, outcome.other_major);
    if (binding != nullptr) text.add({". Link gpushim::", binding, " to call it there"});
    return;
  }
  if (*note == '-') {
    text.add({" is not offered by this platform"});
    return;
  }
  const gpushim_version_number found = outcome.version;
  const gpushim_version_number since =
      *note != '\0' ? parse_version(note + 1) : gpushim_version_number{};
  const bool too_old = found.major != 0 && (found.major != since.major ? found.major < since.major
                                                                       : found.minor < since.minor);
  if (too_old || (found.major == 0 && *note == '!'))
    text.add({*note == '!' ? " needs " : " is in ", before, note + 1, behind});
  if (too_old) {
    text.add({"; this one is "});
    text.add_version(found);
    text.add({" (", outcome.path, ")"});
    return;
  }
  text.add({found.major == 0 && *note == '!' ? ", and is missing from " : " is missing from ",
            outcome.path});
  if (*note == '+') text.add({". Take it from the platform's table of extensions"});
  if (found.major == 0) return;
  text.add({", which is ", before});
  text.add_version(found);
  text.add({behind});
}

}  // namespace gpushim::detail
