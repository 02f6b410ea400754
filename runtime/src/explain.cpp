// The message for a search that found nothing.
#include "folders.hpp"
#include "judge.hpp"
#include "override.hpp"
#include "search.hpp"

namespace gpushim::detail {
namespace {

List searched_folders(Arena& arena, const Places& places, const Outcome& failed,
                      const Override& chosen) {
  if (chosen.source != nullptr) return arena.append("", chosen.path != nullptr ? chosen.path : "");
  List folders = with_chosen_folders(arena, "", failed.settings);
  for (List folder = os::with_further_folders(arena, os::system_folders(arena), places.stem);
       *folder != '\0'; folder = next(folder)) {
    if (os::is_absolute(folder)) folders = arena.append(folders, folder);
  }
  return with_well_known_folders(arena, with_root_folders(arena, folders, places), places);
}

}  // namespace

Explanation explain(const Description& description, const Outcome& failed) {
  const Override chosen = find_override(description, failed.settings);
  const Places& places = description.places;
  const bool disabled = failed.cause == GPUSHIM_DISABLED;
  Judge judge(description, failed.settings);
  Arena& arena = judge.arena();
  for (List pair = failed.rejected != nullptr ? failed.rejected : ""; *pair != '\0';
       pair = next(next(pair))) {
    judge.recall(pair, failed.cause, next(pair));
  }
  List folder =
      !disabled && *places.relatives != '\0' ? searched_folders(arena, places, failed, chosen) : "";
  for (; *folder != '\0'; folder = next(folder)) {
    for (List file = os::with_matches(arena, "", path_in(arena, folder, ""), places.relatives);
         *file != '\0'; file = next(file)) {
      if (judge.look_at(file) == Judge::Look::usable)
        judge.reject(file, GPUSHIM_NOT_INSTALLED,
                     "not tried, since no link with its soname leads to it");
    }
  }
  const Outcome judged = judge.finish();

  const char* text = arena.format("%s: no usable library\n", description.api);
  if (chosen.path != nullptr && !disabled)
    text = arena.format("%s  %s names %s, so nothing else was tried\n", text, chosen.source,
                        chosen.path);
  for (List pair = judged.rejected != nullptr ? judged.rejected : ""; *pair != '\0';
       pair = next(next(pair))) {
    text = arena.format("%s  %s: %s\n", text, pair, next(pair));
  }
  text = arena.format("%s%s", text,
                      disabled ? "Take it out of GPUSHIM_DISABLE to use it." : description.advice);
  return {nullptr, keep(text), judged.rejected, judged.cause};
}

}  // namespace gpushim::detail
