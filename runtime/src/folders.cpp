#include "folders.hpp"

#include "os.hpp"

#ifndef GPUSHIM_PACKAGER_FOLDERS
#define GPUSHIM_PACKAGER_FOLDERS ""
#endif

namespace gpushim::detail {

List with_settings(Arena& arena, List list, const Setting* settings, Setting::Kind kind) {
  if (settings == nullptr) return list;
  list = with_settings(arena, list, settings->earlier, kind);
  return settings->kind == kind ? arena.append(list, settings->text) : list;
}

List with_chosen_folders(Arena& arena, List list, const Setting* settings) {
  list = with_settings(arena, list, settings, Setting::Kind::folder);
  for (List folder = GPUSHIM_PACKAGER_FOLDERS; *folder != '\0'; folder = next(folder))
    list = arena.append(list, folder);
  return list;
}

List with_root_folders(Arena& arena, List list, const Places& places) {
  for (List entry = places.root_folders; *entry != '\0'; entry = next(entry)) {
    std::size_t length = 0;
    while (entry[length] != '/' && entry[length] != '\0') ++length;
    if (const char* root = os::variable(arena.start_of(entry, length)))
      list = os::with_matches(arena, list, root, entry + length);
  }
  return list;
}

List with_well_known_folders(Arena& arena, List list, const Places& places) {
  for (List pattern = places.folders; *pattern != '\0'; pattern = next(pattern))
    list = os::with_matches(arena, list, "", pattern);
  return list;
}

}  // namespace gpushim::detail
