// What macOS's dynamic linker tells of its libraries.
#ifdef __APPLE__
#include <dlfcn.h>
#include <mach-o/dyld.h>
#include <sys/stat.h>
#include <unistd.h>

#include "os.hpp"

namespace gpushim::detail::os {

void add_path_of(void* handle, Text& path) {
  // The low bits of a handle hold the mode that it was opened with.
  const auto identity = [](void* opened) { return reinterpret_cast<Id>(opened) & ~Id{3}; };
  for (std::uint32_t index = _dyld_image_count(); index-- > 0;) {
    const char* name = _dyld_get_image_name(index);
    void* other = name != nullptr ? open_if_loaded(name) : nullptr;
    if (other == nullptr) continue;
    close_library(other);
    if (identity(other) == identity(handle)) return path.add({name});
  }
}

const char* soname_of(void* /*handle*/) { return ""; }

void add_loaded_libraries(const char* stem, Text& pairs) {
  for (std::uint32_t index = 0; index < _dyld_image_count(); ++index) {
    const char* path = _dyld_get_image_name(index);
    if (path == nullptr || after(file_name(path), stem) == nullptr) continue;
    pairs.add_entry({file_name(path)});
    pairs.add_entry({path});
  }
}

// Given a bare name, the loader tries the working directory too. Listing it makes the search refuse
// a file there.
void add_system_folders(Text& folders) {
  for (const char* folder : {".", "/usr/local/lib", "/usr/lib"}) folders.add_entry({folder});
}

void add_further_folders(const char* /*stem*/, Text& /*folders*/) {}

// The loader checks a file's length and architecture itself, and says what is wrong.
File inspect(const char* path, Text& /*soname*/) {
  struct stat status{};
  const bool readable =
      stat(path, &status) == 0 && S_ISREG(status.st_mode) && access(path, R_OK) == 0;
  return readable ? File::library : File::unreadable;
}

}  // namespace gpushim::detail::os
#endif
