// Paths and globs, on Linux and macOS.
#ifndef _WIN32
#include <fnmatch.h>
#include <glob.h>
#include <cstdlib>

#include "../../support/version.hpp"
#include "../os.hpp"

namespace gpushim::detail::os {
namespace {

// A glob that matches only this text.
const char* literal_glob(Arena& arena, const char* text) {
  char* escaped = arena.allocate<char>((2 * std::strlen(text)) + 1);
  if (escaped == nullptr) return "";
  for (char* end = escaped; *text != '\0'; *end++ = *text++) {
    if (std::strchr("*?[\\", *text) != nullptr) *end++ = '\\';
  }
  return escaped;
}

}  // namespace

bool is_absolute(const char* path) { return *path == '/'; }

const char* real_path(Arena& arena, const char* path) {
  char* resolved = realpath(path, nullptr);
  const char* copy = arena.copy(resolved != nullptr ? resolved : path);
  std::free(resolved);
  return copy;
}

bool glob_matches(const char* glob, const char* text) { return fnmatch(glob, text, 0) == 0; }

bool name_matches(const char* wanted, const char* name) { return equal(wanted, name); }

Strings find_paths(Arena& arena, const char* start, const char* glob) {
  Strings paths(arena);
  glob_t matches{};
  const char* pattern = arena.format("%s%s", literal_glob(arena, start), glob);
  if (::glob(pattern, GLOB_NOSORT, nullptr, &matches) == 0) {
    for (std::size_t index = 0; index < matches.gl_pathc; ++index)
      paths.add(arena.copy(matches.gl_pathv[index]));
  }
  globfree(&matches);
  sort_highest_first(paths);
  return paths;
}

}  // namespace gpushim::detail::os
#endif
