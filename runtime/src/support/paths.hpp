// Taking paths apart and putting them together, without touching the file system.
#pragma once

#include "arena.hpp"

namespace gpushim::detail {

// What follows the last separator.
const char* file_name(const char* path);

inline bool is_bare_name(const char* path) { return file_name(path) == path; }

// Up to and including the last separator.
const char* folder_of(Arena& arena, const char* path);

// The folder that holds this file or folder, with no separator at its end. Empty at the top.
const char* parent_of(Arena& arena, const char* path);

// The file of that name in the folder. Any folder that the name itself has is dropped.
const char* path_in(Arena& arena, const char* folder, const char* name);

}  // namespace gpushim::detail
