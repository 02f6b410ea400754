// All that the runtime needs from the operating system. Each add_ function appends to a Text; those
// in the plural append entries of a List.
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

// With no entry, errno says why.
enum class Entry { none, file, folder };
Entry entry_at(const char* path);

void add_real_path(const char* path, Text& real);

// The paths that match the pattern after the literal start, the highest version first.
void add_matches(const char* start, const char* pattern, Text& paths);

// Opens a path, or a bare name through the system's loader. Null, with the system's text, if not.
void* open_library(const char* name, Text& error);
void* open_if_loaded(const char* path);
void close_library(void* handle);
void* find_symbol(void* handle, const char* symbol);

// Of an open library. Either may be empty; only ELF has sonames.
void add_path_of(void* handle, Text& path);
const char* soname_of(void* handle);

// Pairs: the soname and the path of each library in the process whose soname starts so.
void add_loaded_libraries(const char* stem, Text& pairs);

// The folders that the system's loader searches first. The further ones are those in which its
// cache knows of such a name, or on Windows those of PATH.
void add_system_folders(Text& folders);
void add_further_folders(const char* stem, Text& folders);

// What a file is, from reading it: opening a library that is cut short would end the process.
enum class File { library, unreadable, not_a_library, cut_short, wrong_architecture };
File inspect(const char* path, Text& soname);

}  // namespace gpushim::detail::os
