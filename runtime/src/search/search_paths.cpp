#include "search_paths.hpp"

#include "../os/os.hpp"
#include "../support/paths.hpp"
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

// Any accepted major will do here, because what one library of an SDK writes, another SDK's may be
// unable to read.
Vector<Candidate> beside_siblings(Arena& arena, const SearchPaths& paths, const Strings& names) {
  Vector<Candidate> candidates(arena);
  for (const char* prefix : paths.siblings) {
    for (const os::LoadedLibrary& sibling : os::loaded_libraries(arena, prefix)) {
      const char* folder = folder_of(arena, sibling.path);
      if (!os::is_absolute(folder)) continue;
      const char* same_major =
          arena.format("%s%s", paths.prefix, sibling.soname + std::strlen(prefix));
      Strings folders(arena);
      folders.add(folder);
      folders.add_all(wheel_folders_beside(arena, paths, folder));
      const auto add = [&](const char* name) {
        for (const char* place : folders) candidates.add({place, name});
      };
      if (contains(names, same_major)) add(same_major);
      for (const char* name : names) add(name);
    }
  }
  return candidates;
}

}  // namespace gpushim::detail
