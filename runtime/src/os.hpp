// All that the runtime needs from the operating system. Each add_ function appends to a Text; those
// in the plural append entries of a List.
#pragma once

#include <cstdint>

#include "text.hpp"

namespace gpushim::detail::os {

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

// Of an open library. Either may be empty.
void add_path_of(void* handle, Text& path);
const char* soname_of(void* handle);

// Pairs: the soname and the path of each library in the process whose soname starts so.
void add_loaded_libraries(const char* stem, Text& pairs);

// The folders that the system's loader searches, and those in which its cache knows of such a name.
void add_system_folders(Text& folders);
void add_cached_folders(const char* stem, Text& folders);

// What a file is, from reading it: opening a library that is cut short would end the process.
enum class File { library, unreadable, not_a_library, cut_short, wrong_architecture };
File inspect(const char* path, Text& soname);

}  // namespace gpushim::detail::os
