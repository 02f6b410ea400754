// Paths and globs, on Linux and macOS.
#ifndef _WIN32
#include <fnmatch.h>
#include <glob.h>
#include <sys/stat.h>
#include <unistd.h>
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

const char* absolute_path(Arena& arena, const char* path) {
  if (is_absolute(path) || *path == '\0') return arena.copy(path);
  // NOLINTNEXTLINE(clang-analyzer-unix.StdCLibraryFunctions): glibc, musl and macOS allocate it.
  char* folder = getcwd(nullptr, 0);
  if (folder == nullptr) arena.note_error(errno);
  const char* whole = folder != nullptr
                          ? arena.format("%s/%s", equal(folder, "/") ? "" : folder, path)
                          : arena.copy(path);
  std::free(folder);
  return whole;
}

// Where anyone may write and the folder is not sticky, anyone could replace the program too.
bool is_shared_folder(Arena& /*arena*/, const char* path) {
  struct stat status{};
  return stat(path, &status) != 0 || (status.st_mode & (S_ISVTX | S_IWOTH)) == (S_ISVTX | S_IWOTH);
}

const char* real_path(Arena& arena, const char* path) {
  char* resolved = realpath(path, nullptr);
  if (resolved == nullptr) arena.note_error(errno);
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
  const auto stops = [](const char* /*folder*/, int error) {
    return shortage_in(error) != Shortage::none ? 1 : 0;
  };
  const int status = ::glob(pattern, GLOB_NOSORT, stops, &matches);
  if (status == GLOB_NOSPACE || status == GLOB_ABORTED)
    arena.note_error(status == GLOB_NOSPACE || errno == ENOMEM ? ENOMEM : EMFILE);
  if (status == 0) {
    for (std::size_t index = 0; index < matches.gl_pathc; ++index)
      paths.add(arena.copy(matches.gl_pathv[index]));
  }
  globfree(&matches);
  sort_highest_first(paths);
  return paths;
}

}  // namespace gpushim::detail::os
#endif
