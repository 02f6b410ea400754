#include "companion.hpp"

#include "../os/os.hpp"
#include "../support/paths.hpp"

namespace gpushim::detail {
namespace {

bool open_beside(Arena& arena, const char* library, const char* name) {
  const char* path = path_in(arena, folder_of(arena, library), name);
  return os::inspect(arena, path).kind == os::FileKind::library &&
         os::open_library(arena, path).handle != nullptr;
}

}  // namespace

void open_companion(Arena& arena, const SearchPaths& paths, const char* library,
                    gpushim_version_number version) {
  if (*paths.companion == '\0') return;
  const char* name = replace_mark(arena, paths.companion, '#', arena.format("%d", version.major));
  name = replace_mark(arena, name, '%', arena.format("%d", version.minor));
  // The library may be a link from another folder.
  if (!open_beside(arena, os::real_path(arena, library), name)) open_beside(arena, library, name);
}

}  // namespace gpushim::detail
