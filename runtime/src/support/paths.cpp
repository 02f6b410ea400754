#include "paths.hpp"

#include "../os/os.hpp"

namespace gpushim::detail {

const char* file_name(const char* path) {
  while (const char* separator = std::strpbrk(path, os::separators)) path = separator + 1;
  return path;
}

const char* folder_of(Arena& arena, const char* path) {
  return arena.copy(path, static_cast<std::size_t>(file_name(path) - path));
}

const char* path_in(Arena& arena, const char* folder, const char* name) {
  auto length = static_cast<int>(std::strlen(folder));
  while (length > 0 && std::strchr(os::separators, folder[length - 1]) != nullptr) --length;
  return arena.format("%.*s%c%s", length, folder, os::separators[0], file_name(name));
}

}  // namespace gpushim::detail
