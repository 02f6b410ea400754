// Text, paths and folders on Windows.
#ifdef _WIN32
#include "os.hpp"
#include "windows.hpp"

namespace gpushim::detail::os {
namespace {

// One letter against one letter, a ? or a [set] of the pattern. Gives the rest of the pattern.
const char* match_letter(const char* pattern, char letter) {
  if (*pattern != '[')
    return *pattern == '?' || lower(*pattern) == lower(letter) ? pattern + 1 : nullptr;
  bool found = false;
  for (++pattern; *pattern != ']' && *pattern != '\0'; ++pattern) {
    const char first = *pattern;
    if (pattern[1] == '-' && pattern[2] != '\0') pattern += 2;
    found = found || (first <= letter && letter <= *pattern);
  }
  return found && *pattern == ']' ? pattern + 1 : nullptr;
}

// The names in the folder that match, the highest version first.
List matching_names(Arena& arena, const char* folder, const char* pattern) {
  List names = "";
  std::size_t count = 0;
  WIN32_FIND_DATAW entry;
  HANDLE listing = FindFirstFileW(system_path(arena, arena.format("%s*", folder)), &entry);
  if (listing == INVALID_HANDLE_VALUE) return names;
  do {
    const char* name = narrow(arena, entry.cFileName);
    if (*name == '.' || !name_matches(pattern, name)) continue;
    names = arena.append(names, name);
    ++count;
  } while (FindNextFileW(listing, &entry) != 0);
  FindClose(listing);
  auto* order = reinterpret_cast<char**>(arena.allocate(count * sizeof(char*)));
  if (order == nullptr) return "";
  for (count = 0; *names != '\0'; names = next(names)) order[count++] = const_cast<char*>(names);
  sort_highest_first(order, count);
  for (std::size_t index = 0; index < count; ++index) names = arena.append(names, order[index]);
  return names;
}

}  // namespace

wchar_t* wide_buffer(Arena& arena, std::size_t length) {
  return reinterpret_cast<wchar_t*>(arena.allocate(length * sizeof(wchar_t)));
}

const wchar_t* wide(Arena& arena, const char* text) {
  const std::size_t length = std::strlen(text) + 1;
  wchar_t* converted = wide_buffer(arena, length);
  if (converted == nullptr) return L"";
  MultiByteToWideChar(CP_UTF8, 0, text, -1, converted, static_cast<int>(length));
  return converted;
}

const char* narrow(Arena& arena, const wchar_t* text) {
  const int size =
      text != nullptr ? WideCharToMultiByte(CP_UTF8, 0, text, -1, nullptr, 0, nullptr, nullptr) : 0;
  char* converted = size != 0 ? arena.allocate(static_cast<std::size_t>(size)) : nullptr;
  if (converted == nullptr) return "";
  WideCharToMultiByte(CP_UTF8, 0, text, -1, converted, size, nullptr, nullptr);
  return converted;
}

const wchar_t* system_path(Arena& arena, const char* path) {
  const char* full = real_path(arena, path);
  if (std::strlen(full) < MAX_PATH || after(full, R"(\\?\)") != nullptr) return wide(arena, full);
  const char* share = after(full, R"(\\)");
  return wide(arena, share != nullptr ? arena.format(R"(\\?\UNC\%s)", share)
                                      : arena.format(R"(\\?\%s)", full));
}

bool is_absolute(const char* path) {
  return *path != '\0' &&
         (is_separator(path[0]) ? is_separator(path[1]) : path[1] == ':' && is_separator(path[2]));
}

bool name_matches(const char* pattern, const char* name) {
  if (*pattern == '*')
    return name_matches(pattern + 1, name) || (*name != '\0' && name_matches(pattern, name + 1));
  if (*pattern == '\0' || *name == '\0') return *pattern == *name;
  const char* rest = match_letter(pattern, *name);
  return rest != nullptr && name_matches(rest, name + 1);
}

const char* real_path(Arena& arena, const char* path) {
  const wchar_t* given = wide(arena, path);
  const DWORD room = GetFullPathNameW(given, 0, nullptr, nullptr);
  wchar_t* full = wide_buffer(arena, room);
  const DWORD length = full != nullptr ? GetFullPathNameW(given, room, full, nullptr) : 0;
  return length != 0 && length < room ? narrow(arena, full) : path;
}

List with_matches(Arena& arena, List list, const char* start, const char* pattern) {
  // Up to the first part with a wildcard, the pattern is literal too.
  const char* wildcard = pattern + std::strcspn(pattern, "*?[");
  const char* part = wildcard;
  while (*wildcard != '\0' && part != pattern && part[-1] != '/') --part;
  for (; pattern != part; ++pattern)
    start = arena.format("%s%.*s", start, 1, *pattern == '/' ? separator : pattern);
  if (*part == '\0')
    return GetFileAttributesW(system_path(arena, start)) != INVALID_FILE_ATTRIBUTES
               ? arena.append(list, start)
               : list;
  const std::size_t length = std::strcspn(part, "/");
  for (List name = matching_names(arena, start, arena.start_of(part, length)); *name != '\0';
       name = next(name))
    list = with_matches(arena, list, arena.format("%s%s", start, name), part + length);
  return list;
}

}  // namespace gpushim::detail::os
#endif
