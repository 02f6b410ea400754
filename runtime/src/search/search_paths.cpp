#include "search_paths.hpp"

#include "../os/os.hpp"
#include "environments.hpp"

// A packed list, which CMake makes from GPUSHIM_LIBRARY_FOLDERS.
#ifndef GPUSHIM_PACKAGER_FOLDERS
#define GPUSHIM_PACKAGER_FOLDERS ""
#endif

namespace gpushim::detail {

Strings chosen_folders(Arena& arena, Settings settings) {
  Strings folders = texts_of(arena, settings, Setting::Kind::folder);
  folders.add_all(StringList(GPUSHIM_PACKAGER_FOLDERS));
  return folders;
}

Strings root_folders(Arena& arena, const SearchPaths& paths) {
  Strings folders(arena);
  for (const char* entry : paths.root_folders) {
    const std::size_t name_length = std::strcspn(entry, "/");
    if (const char* root = os::variable(arena.copy(entry, name_length)))
      folders.add_all(os::find_paths(arena, root, entry + name_length));
  }
  folders.add_all(active_environment_folders(arena, paths));
  return folders;
}

Strings well_known_folders(Arena& arena, const SearchPaths& paths) {
  Strings folders(arena);
  for (const char* glob : paths.folders) folders.add_all(os::find_paths(arena, "", glob));
  return folders;
}

Strings all_search_folders(Arena& arena, const SearchPaths& paths, Settings settings) {
  Strings folders = chosen_folders(arena, settings);
  folders.add_all(own_environment_folders(arena, paths));
  Strings system = os::library_path(arena);
  system.add_all(os::fallback_folders(arena, paths.prefix));
  for (const char* folder : system) {
    if (os::is_absolute(folder)) folders.add(folder);
  }
  folders.add_all(root_folders(arena, paths));
  folders.add_all(well_known_folders(arena, paths));
  return folders;
}

}  // namespace gpushim::detail
