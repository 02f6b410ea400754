// Text, paths and folders on Windows.
#ifdef _WIN32
#include <cerrno>
#include <cstdlib>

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
void add_matching_names(const char* folder, const char* pattern, Text& sorted) {
  Text names;
  std::size_t count = 0;
  WIN32_FIND_DATAW entry;
  HANDLE listing = FindFirstFileW(system_path(Text{folder, "*"}.c_str()).c_str(), &entry);
  if (listing == INVALID_HANDLE_VALUE) return;
  do {
    Text name;
    add_narrow(entry.cFileName, name);
    if (*name.c_str() == '.' || !name_matches(pattern, name.c_str())) continue;
    names.add_entry({name.c_str()});
    ++count;
  } while (FindNextFileW(listing, &entry) != 0);
  FindClose(listing);
  auto* order = static_cast<char**>(std::calloc(count + 1, sizeof(char*)));
  if (order == nullptr) return;
  count = 0;
  for (List name = names.c_str(); *name != '\0'; name = next(name))
    order[count++] = const_cast<char*>(name);
  sort_highest_first(order, count);
  for (std::size_t index = 0; index < count; ++index) sorted.add_entry({order[index]});
  std::free(static_cast<void*>(order));
}

}  // namespace

Wide::Wide(std::size_t capacity)
    : capacity_(static_cast<DWORD>(capacity)),
      data_(static_cast<wchar_t*>(std::calloc(capacity, sizeof(wchar_t)))) {}

Wide::Wide(const char* text) : Wide(std::strlen(text) + 1) {
  MultiByteToWideChar(CP_UTF8, 0, text, -1, data_, static_cast<int>(capacity()));
}

Wide::~Wide() { std::free(data_); }

void add_narrow(const wchar_t* text, Text& narrow) {
  const int size = WideCharToMultiByte(CP_UTF8, 0, text, -1, nullptr, 0, nullptr, nullptr);
  auto* bytes = static_cast<char*>(std::calloc(static_cast<std::size_t>(size) + 1, 1));
  if (bytes == nullptr) return;
  WideCharToMultiByte(CP_UTF8, 0, text, -1, bytes, size, nullptr, nullptr);
  narrow.add({bytes});
  std::free(bytes);
}

Wide system_path(const char* path) {
  Text full;
  add_real_path(path, full);
  const char* text = full.c_str();
  if (std::strlen(text) < MAX_PATH || after(text, R"(\\?\)") != nullptr) return Wide(text);
  const char* share = after(text, R"(\\)");
  return Wide(
      Text{R"(\\?\)", share != nullptr ? "UNC\\" : "", share != nullptr ? share : text}.c_str());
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

Entry entry_at(const char* path) {
  const DWORD attributes = GetFileAttributesW(system_path(path).c_str());
  if (attributes != INVALID_FILE_ATTRIBUTES)
    return (attributes & FILE_ATTRIBUTE_DIRECTORY) != 0 ? Entry::folder : Entry::file;
  errno = GetLastError() == ERROR_ACCESS_DENIED ? EACCES : ENOENT;
  return Entry::none;
}

void add_real_path(const char* path, Text& real) {
  const Wide given(path);
  const Wide full(GetFullPathNameW(given.c_str(), 0, nullptr, nullptr) + std::size_t{1});
  const DWORD length = GetFullPathNameW(given.c_str(), full.capacity(), full.data(), nullptr);
  length != 0 && length < full.capacity() ? add_narrow(full.c_str(), real) : real.add({path});
}

void add_matches(const char* start, const char* pattern, Text& paths) {
  // Up to the first part with a wildcard, the pattern is literal too.
  const char* wildcard = pattern + std::strcspn(pattern, "*?[");
  const char* part = wildcard;
  while (*wildcard != '\0' && part != pattern && part[-1] != '/') --part;
  Text folder{start};
  for (; pattern != part; ++pattern) folder.add(*pattern == '/' ? separator : pattern, 1);
  if (*part == '\0') {
    if (entry_at(folder.c_str()) != Entry::none) paths.add_entry({folder.c_str()});
    return;
  }
  const std::size_t length = std::strcspn(part, "/");
  Text wanted;
  Text names;
  wanted.add(part, length);
  add_matching_names(folder.c_str(), wanted.c_str(), names);
  for (List name = names.c_str(); *name != '\0'; name = next(name))
    add_matches(Text{folder.c_str(), name}.c_str(), part + length, paths);
}

}  // namespace gpushim::detail::os
#endif
