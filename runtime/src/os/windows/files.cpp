// Paths and globs, on Windows. It has no fnmatch or glob, and its own wildcards have no [sets].
#ifdef _WIN32
#include "../../support/paths.hpp"
#include "../../support/version.hpp"
#include "unicode.hpp"

namespace gpushim::detail::os {
namespace {

bool is_separator(char letter) { return letter == '/' || letter == '\\'; }

// Matches one letter against a letter, a ? or a [set]. Gives the rest of the glob, or null.
const char* match_letter(const char* glob, char letter) {
  if (*glob != '[') return *glob == '?' || *glob == letter ? glob + 1 : nullptr;
  bool found = false;
  for (++glob; *glob != ']' && *glob != '\0'; ++glob) {
    const char first = *glob;
    if (glob[1] == '-' && glob[2] != '\0') glob += 2;
    found = found || (first <= letter && letter <= *glob);
  }
  return found && *glob == ']' ? glob + 1 : nullptr;
}

const char* lower_case(Arena& arena, const char* text) {
  char* lower = arena.allocate<char>(std::strlen(text) + 1);
  if (lower == nullptr) return "";
  for (char* end = lower; *text != '\0'; ++text) *end++ = ascii_lower(*text);
  return lower;
}

// The names in the folder that match, highest version first.
Strings matching_names(Arena& arena, const char* folder, const char* glob) {
  Strings names(arena);
  WIN32_FIND_DATAW entry;
  HANDLE listing = FindFirstFileW(system_path(arena, arena.format("%s*", folder)), &entry);
  if (listing == INVALID_HANDLE_VALUE) return names;
  do {
    const char* name = narrow(arena, entry.cFileName);
    if (*name != '.' && name_matches(glob, name)) names.add(name);
  } while (FindNextFileW(listing, &entry) != 0);
  FindClose(listing);
  sort_highest_first(names);
  return names;
}

}  // namespace

bool is_absolute(const char* path) {
  if (is_separator(path[0])) return is_separator(path[1]);
  return path[0] != '\0' && path[1] == ':' && is_separator(path[2]);
}

const char* real_path(Arena& arena, const char* path) {
  const wchar_t* given = wide(arena, path);
  const DWORD size = GetFullPathNameW(given, 0, nullptr, nullptr);
  auto* full = arena.allocate<wchar_t>(size + 1);
  const DWORD length = full != nullptr ? GetFullPathNameW(given, size, full, nullptr) : 0;
  return length != 0 && length < size ? narrow(arena, full) : path;
}

const char* absolute_path(Arena& arena, const char* path) {
  return arena.copy(is_absolute(path) ? path : real_path(arena, path));
}

// By default, any user may make a folder at the top of a drive and in ProgramData.
bool is_shared_folder(Arena& arena, const char* path) {
  const char* program_data = variable("ProgramData");
  return *parent_of(arena, path) == '\0' ||
         (program_data != nullptr && equal_ignoring_case(path, program_data));
}

// A DLL may put such a name together at run time, so its file does not tell.
const char* name_mentioned_in(Arena& /*arena*/, const char* /*path*/, const char* /*prefix*/) {
  return "";
}

bool glob_matches(const char* glob, const char* text) {
  if (*glob == '*')
    return glob_matches(glob + 1, text) || (*text != '\0' && glob_matches(glob, text + 1));
  if (*glob == '\0' || *text == '\0') return *glob == *text;
  const char* rest = match_letter(glob, *text);
  return rest != nullptr && glob_matches(rest, text + 1);
}

bool name_matches(const char* wanted, const char* name) {
  Arena arena;
  return glob_matches(lower_case(arena, wanted), lower_case(arena, name)) && !arena.exhausted();
}

Strings find_paths(Arena& arena, const char* start, const char* glob) {
  Strings paths(arena);
  if (*glob == '\0') {
    if (GetFileAttributesW(system_path(arena, start)) != INVALID_FILE_ATTRIBUTES) paths.add(start);
    return paths;
  }
  if (*glob == '/') return find_paths(arena, arena.format("%s\\", start), glob + 1);
  const std::size_t length = std::strcspn(glob, "/");
  const char* part = arena.copy(glob, length);
  if (std::strpbrk(part, "*?[") == nullptr)
    return find_paths(arena, arena.format("%s%s", start, part), glob + length);
  for (const char* name : matching_names(arena, start, part))
    paths.add_all(find_paths(arena, arena.format("%s%s", start, name), glob + length));
  return paths;
}

}  // namespace gpushim::detail::os
#endif
