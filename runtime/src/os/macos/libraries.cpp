// What macOS's dynamic linker knows of its libraries.
#ifdef __APPLE__
#include <dlfcn.h>
#include <mach-o/dyld.h>
#include <sys/stat.h>
#include <unistd.h>

#include "../../support/paths.hpp"
#include "../os.hpp"

namespace gpushim::detail::os {

bool is_static_program() { return false; }

const char* own_module_path(Arena& arena) {
  Dl_info module;
  const bool is_known =
      issetugid() == 0 && dladdr(reinterpret_cast<void*>(&own_module_path), &module) != 0;
  return is_known && is_absolute(module.dli_fname) ? arena.copy(module.dli_fname) : "";
}

const char* program_path(Arena& arena) {
  const char* path = _dyld_get_image_name(0);
  return issetugid() == 0 && is_absolute(path) ? arena.copy(path) : "";
}

Exports exports_of(Arena& /*arena*/, void* handle) { return {handle, {}, {}}; }

// dlsym already gives what DYLD_INSERT_LIBRARIES has interposed.
void add_hooks(Arena& /*arena*/, Exports& /*exports*/, const char* /*prefix*/) {}

void* find_symbol(const Exports& exports, const char* symbol) {
  void* address = dlsym(exports.handle, symbol);
  if (address == nullptr) dlerror();
  return address;
}

LoadedLibrary describe_library(Arena& arena, void* handle) {
  // The low bits of a handle hold the mode that it was opened with.
  const auto identity = [](void* opened) { return reinterpret_cast<Id>(opened) & ~Id{3}; };
  for (std::uint32_t index = _dyld_image_count(); index-- > 0;) {
    const char* name = _dyld_get_image_name(index);
    void* other = name != nullptr ? open_if_loaded(arena, name) : nullptr;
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
Strings library_path(Arena& arena, void* /*opener*/) {
  Strings folders(arena);
  folders.add_all(StringList(".\0/usr/local/lib\0/usr/lib\0"));
  return folders;
}

Strings fallback_folders(Arena& arena, const char* /*prefix*/) { return Strings(arena); }

Strings with_processor_subfolders(Arena& arena, const char* folder) {
  Strings folders(arena);
  folders.add(folder);
  return folders;
}

Linkage linkage_of(Arena& arena, const char* /*path*/) { return {Strings(arena)}; }

const char* name_mentioned_in(Arena& /*arena*/, const char* /*path*/, const char* /*prefix*/) {
  return "";
}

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
