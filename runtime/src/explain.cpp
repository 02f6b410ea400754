// The message for a search that found nothing.
#include "folders.hpp"
#include "judge.hpp"
#include "os.hpp"
#include "override.hpp"
#include "search.hpp"

namespace gpushim::detail {
namespace {

void add_searched_folders(const Description& description, const Outcome& failed,
                          const Override& chosen, Text& folders) {
  if (chosen.path != nullptr) folders.add_entry({chosen.path});
  if (chosen.source != nullptr) return;
  add_chosen_folders(failed.settings, folders);
  add_system_folders(description, folders);
  add_root_folders(description, folders);
  add_well_known_folders(description, folders);
}

}  // namespace

Explanation explain(const Description& description, const Outcome& failed) {
  const Override chosen = find_override(description, failed.settings);
  const bool disabled = failed.cause == GPUSHIM_DISABLED;
  Judge judge(description, failed.settings);
  for (List pair = failed.rejected != nullptr ? failed.rejected : ""; *pair != '\0';
       pair = next(next(pair))) {
    judge.recall(pair, failed.cause, next(pair));
  }
  Text folders;
  if (!disabled && *description.places.relatives != '\0')
    add_searched_folders(description, failed, chosen, folders);
  for (List folder = folders.c_str(); *folder != '\0'; folder = next(folder)) {
    Text files;
    os::add_matches(Text{folder, os::separator}.c_str(), description.places.relatives, files);
    for (List file = files.c_str(); *file != '\0'; file = next(file)) {
      if (judge.looks_usable(file))
        judge.reject(file, GPUSHIM_NOT_INSTALLED,
                     {"not tried, since no link with its soname leads to it"});
    }
  }
  const Outcome judged = judge.finish();

  Text text{description.api, ": no usable library\n"};
  if (chosen.path != nullptr && !disabled)
    text.add({"  ", chosen.source, " names ", chosen.path, ", so nothing else was tried\n"});
  for (List pair = judged.rejected != nullptr ? judged.rejected : ""; *pair != '\0';
       pair = next(next(pair))) {
    text.add({"  ", pair, ": ", next(pair), "\n"});
  }
  text.add({disabled ? "Take it out of GPUSHIM_DISABLE to use it." : description.advice});
  return {nullptr, text.release(), judged.rejected, judged.cause};
}

}  // namespace gpushim::detail
