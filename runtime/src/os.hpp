// All that the runtime needs from the operating system.
#pragma once

#include <cstdint>

#include "text.hpp"

namespace gpushim::detail::os {

#ifdef _WIN32
inline constexpr const char* separator = "\\";
inline constexpr bool loader_searches_further = false;
inline bool is_separator(char letter) { return letter == '/' || letter == '\\'; }
inline bool has_wildcard(const char* name) { return std::strpbrk(name, "*?[") != nullptr; }
bool is_absolute(const char* path);
bool name_matches(const char* pattern, const char* name);
unsigned long last_error();
void set_last_error(unsigned long code);
#else
inline constexpr const char* separator = "/";
inline constexpr bool loader_searches_further = true;  // Whether a bare name reaches those folders.
inline bool is_separator(char letter) { return letter == '/'; }
inline bool has_wildcard(const char* /*name*/) { return false; }
inline bool is_absolute(const char* path) { return *path == '/'; }
inline bool name_matches(const char* pattern, const char* name) { return equal(pattern, name); }
inline unsigned long last_error() { return 0; }
inline void set_last_error(unsigned long /*code*/) {}
#endif

using Id = std::uintptr_t;
Id this_thread();
Id this_process();

// Null when unset or empty, and in a set-uid process.
const char* variable(const char* name);

void print_error(const char* text);

const char* real_path(Arena& arena, const char* path);

// The list, and the paths that match the pattern after the literal start, the highest version
// first.
List with_matches(Arena& arena, List list, const char* start, const char* pattern);

struct Opened {
  void* handle;
  const char* error;  // The system's text, if there is no handle.
};

// Opens a path, or a bare name through the system's loader.
Opened open_library(Arena& arena, const char* name);
void* open_if_loaded(const char* path);
void close_library(void* handle);
void* find_symbol(void* handle, const char* symbol);

// Of an open library. Either may be empty; only ELF has sonames.
const char* path_of(Arena& arena, void* handle);
const char* soname_of(void* handle);

// Pairs: the soname and the path of each library in the process whose soname starts so.
List loaded_libraries(Arena& arena, const char* stem);

// The folders that the system's loader searches first.
List system_folders(Arena& arena);

// The list, and the folders in which the loader's cache knows of such a name; on Windows, PATH's.
List with_further_folders(Arena& arena, List list, const char* stem);

// What a file is, from reading it: opening a library that is cut short would end the process. For
// an absent or unreadable one, errno says why. The soname is read only if there is a place for it.
enum class File {
  library,
  absent,
  folder,
  special,
  unreadable,
  not_a_library,
  cut_short,
  wrong_architecture
};
File inspect(Arena& arena, const char* path, const char** soname);

}  // namespace gpushim::detail::os
