#include "siblings.hpp"

#include "../os/os.hpp"
#include "../support/paths.hpp"
#include "environments.hpp"

namespace gpushim::detail {

// Any accepted major will do here, because what one library of an SDK writes, another SDK's may be
// unable to read.
Vector<Candidate> beside_siblings(Arena& arena, const SearchPaths& paths, const Strings& names) {
  Vector<Candidate> candidates(arena);
  for (const char* entry : paths.siblings) {
    const char* prefix = file_name(entry);
    // A library that is released apart from the SDK is listed with its wheel's folder. Anywhere
    // else, such as in /usr/lib, it may lie beside an SDK that it has nothing to do with.
    const bool is_released_apart = prefix != entry;
    for (const os::LoadedLibrary& sibling : os::loaded_libraries(arena, prefix)) {
      if (!os::is_absolute(sibling.path)) continue;
      if (is_released_apart && std::strstr(sibling.path, entry) == nullptr) continue;
      const char* same_major =
          arena.format("%s%s", paths.prefix, sibling.soname + std::strlen(prefix));
      const auto add = [&](const char* folder) {
        if (contains(names, same_major)) candidates.add({folder, same_major});
        for (const char* name : names) candidates.add({folder, name});
      };
      const char* folder = parent_of(arena, sibling.path);
      add(folder);
      const WheelOrder order = is_released_apart ? WheelOrder::as_listed : WheelOrder::own_first;
      for (const char* wheel : wheel_folders_beside(arena, paths, folder, order)) add(wheel);
    }
  }
  return candidates;
}

}  // namespace gpushim::detail
