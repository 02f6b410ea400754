// What macOS's dynamic linker knows of its libraries.
#ifdef __APPLE__
#include <mach-o/dyld.h>
#include <sys/stat.h>
#include <unistd.h>

#include "../../support/paths.hpp"
#include "../os.hpp"

namespace gpushim::detail::os {

LoadedLibrary describe_library(Arena& arena, void* handle) {
  // The low bits of a handle hold the mode that it was opened with.
  const auto identity = [](void* opened) { return reinterpret_cast<Id>(opened) & ~Id{3}; };
  for (std::uint32_t index = _dyld_image_count(); index-- > 0;) {
    const char* name = _dyld_get_image_name(index);
    void* other = name != nullptr ? open_if_loaded(name) : nullptr;
    if (other == nullptr) continue;
    close_library(other);
    if (identity(other) != identity(handle)) continue;
    const char* path = arena.copy(name);
    return {file_name(path), path};
  }
  return {"", ""};
}

Vector<LoadedLibrary> loaded_libraries(Arena& arena, const char* prefix) {
  Vector<LoadedLibrary> found(arena);
  for (std::uint32_t index = 0; index < _dyld_image_count(); ++index) {
    const char* name = _dyld_get_image_name(index);
    if (name == nullptr || !starts_with(file_name(name), prefix)) continue;
    const char* path = arena.copy(name);
    found.add({file_name(path), path});
  }
  return found;
}

// Given a bare name, the loader tries the working directory too. Listing it makes the search refuse
// a file there.
Strings library_path(Arena& arena) {
  Strings folders(arena);
  folders.add_all(StringList(".\0/usr/local/lib\0/usr/lib\0"));
  return folders;
}

Strings fallback_folders(Arena& arena, const char* /*prefix*/) { return Strings(arena); }

// The loader checks a file's length and architecture itself, and says what is wrong.
FileInfo inspect(Arena& /*arena*/, const char* path) {
  struct stat status{};
  if (stat(path, &status) != 0) return {FileKind::absent, errno};
  if (!S_ISREG(status.st_mode))
    return {S_ISDIR(status.st_mode) ? FileKind::folder : FileKind::special};
  if (access(path, R_OK) != 0) return {FileKind::unreadable, errno};
  return {FileKind::library};
}

}  // namespace gpushim::detail::os
#endif
