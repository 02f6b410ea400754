// All that the runtime needs from the operating system.
#pragma once

#include <cstdint>

#include "text.hpp"

namespace gpushim::detail::os {

using ThreadId = std::uintptr_t;
ThreadId this_thread();

// Null when unset or empty, and in a set-uid process.
const char* variable(const char* name);

enum class Entry { none, file, folder };
Entry entry_at(const char* path);

// Opens a path, or a bare name through the system's loader. Null, with the system's text, if not.
void* open_library(const char* name, Text& error);
void close_library(void* handle);
void* find_symbol(void* handle, const char* symbol);
void add_path_of(void* handle, Text& path);

// Visits the folders under root that match the pattern, until visit returns true.
bool visit_folders(const char* root, const char* pattern, bool (*visit)(void*, const char*),
                   void* context);

}  // namespace gpushim::detail::os
