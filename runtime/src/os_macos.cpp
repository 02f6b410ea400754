// What macOS's dynamic linker tells of its libraries.
#ifdef __APPLE__
#include <dlfcn.h>
#include <mach-o/dyld.h>
#include <sys/stat.h>
#include <unistd.h>

#include "os.hpp"

namespace gpushim::detail::os {

const char* path_of(Arena& arena, void* handle) {
  // The low bits of a handle hold the mode that it was opened with.
  const auto identity = [](void* opened) { return reinterpret_cast<Id>(opened) & ~Id{3}; };
  for (std::uint32_t index = _dyld_image_count(); index-- > 0;) {
    const char* name = _dyld_get_image_name(index);
    void* other = name != nullptr ? open_if_loaded(name) : nullptr;
    if (other == nullptr) continue;
    close_library(other);
    if (identity(other) == identity(handle)) return arena.format("%s", name);
  }
  return "";
}

const char* soname_of(void* /*handle*/) { return ""; }

List loaded_libraries(Arena& arena, const char* stem) {
  List pairs = "";
  for (std::uint32_t index = 0; index < _dyld_image_count(); ++index) {
    const char* path = _dyld_get_image_name(index);
    if (path != nullptr && after(file_name(path), stem) != nullptr)
      pairs = arena.append(arena.append(pairs, file_name(path)), path);
  }
  return pairs;
}

// Given a bare name, the loader tries the working directory too. Listing it makes the search refuse
// a file there.
List system_folders(Arena& /*arena*/) { return ".\0/usr/local/lib\0/usr/lib\0"; }

List with_further_folders(Arena& /*arena*/, List list, const char* /*stem*/) { return list; }

// The loader checks a file's length and architecture itself, and says what is wrong.
File inspect(Arena& /*arena*/, const char* path, const char** /*soname*/) {
  struct stat status{};
  if (stat(path, &status) != 0) return File::absent;
  if (!S_ISREG(status.st_mode)) return S_ISDIR(status.st_mode) ? File::folder : File::special;
  return access(path, R_OK) == 0 ? File::library : File::unreadable;
}

}  // namespace gpushim::detail::os
#endif
