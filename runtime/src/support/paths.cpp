#include "paths.hpp"

#include "../os/os.hpp"

namespace gpushim::detail {
namespace {

// Without those at its end.
std::size_t length_without_separators(const char* path) {
  std::size_t length = std::strlen(path);
  while (length > 0 && std::strchr(os::separators, path[length - 1]) != nullptr) --length;
  return length;
}

}  // namespace

const char* file_name(const char* path) {
  while (const char* separator = std::strpbrk(path, os::separators)) path = separator + 1;
  return path;
}

const char* folder_of(Arena& arena, const char* path) {
  return arena.copy(path, static_cast<std::size_t>(file_name(path) - path));
}

const char* parent_of(Arena& arena, const char* path) {
  const char* folder = folder_of(arena, arena.copy(path, length_without_separators(path)));
  return arena.copy(folder, length_without_separators(folder));
}

const char* path_in(Arena& arena, const char* folder, const char* name) {
  const auto length = static_cast<int>(length_without_separators(folder));
  return arena.format("%.*s%c%s", length, folder, os::separators[0], file_name(name));
}

}  // namespace gpushim::detail
