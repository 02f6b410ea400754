// musl takes no notice of sonames. A library answers to a bare name only once a search for that
// name has found its file, so one that was opened by its path stays unknown to other libraries.
#include "../os.hpp"
#ifdef GPUSHIM_DETAIL_MUSL
#include <dlfcn.h>

#include "../../support/paths.hpp"

namespace gpushim::detail::os {
namespace {

// The file that dlopen would choose, however unfit it is. Null if there is none.
const char* file_for_name(Arena& arena, const char* name) {
  Strings folders = library_path(arena, dlopen(nullptr, RTLD_LAZY));
  folders.add_all(fallback_folders(arena, name));
  for (const char* folder : folders) {
    const char* path = path_in(arena, folder, name);
    const FileKind kind = inspect(arena, path).kind;
    if (kind != FileKind::absent && kind != FileKind::unreadable) return path;
  }
  return nullptr;
}

}  // namespace

OpenResult open_by_name(Arena& arena, const char* name) {
  const char* path = file_for_name(arena, name);
  if (arena.exhausted()) return {};
  if (path == nullptr) return {open_if_loaded(arena, name)};
  const auto refuse = [&](const char* reason) {
    return OpenResult{nullptr, arena.format("%s %s", path, reason), OpenFailure::dependency};
  };
  if (equal(folder_of(arena, path), "./")) return refuse("is in the working directory");
  if (inspect(arena, path).kind != FileKind::library)
    return refuse("is not a whole library for this architecture");
  return open_library(arena, name);
}

void share_by_name(Arena& arena, const LoadedLibrary& library) {
  const char* path = file_for_name(arena, library.soname);
  if (path != nullptr && equal(real_path(arena, path), real_path(arena, library.path)))
    open_if_loaded(arena, library.soname);
}

}  // namespace gpushim::detail::os
#endif
