// All that the loader needs from the operating system. Each folder here implements a part of it,
// and each source file is empty on the systems that it is not for.
#pragma once

#include <cerrno>
#include <cstdint>

#include "../support/text.hpp"

namespace gpushim::detail::os {

// ---- The process ----

using Id = std::uintptr_t;
Id this_thread();
Id this_process();

// An environment variable. Null if it is unset or empty, and always in a set-uid process.
const char* variable(const char* name);

void print_error(const char* text);

// GetLastError and SetLastError. Other systems have only errno.
unsigned long last_error();
void set_last_error(unsigned long code);

// Restores errno at the end of its scope, so that the host sees only what the vendor's function
// left there.
class SavedErrno {
 public:
  SavedErrno() = default;
  SavedErrno(const SavedErrno&) = delete;
  SavedErrno& operator=(const SavedErrno&) = delete;
  ~SavedErrno() {
    errno = errno_;
    set_last_error(last_error_);
  }

 private:
  unsigned long last_error_ = last_error();
  int errno_ = errno;
};

// ---- Paths and files ----

#ifdef _WIN32
inline constexpr const char* separators = "\\/";
// Some vendors put a release number in a DLL's name, so there a binding's file names are globs.
inline constexpr bool names_are_globs = true;
#else
inline constexpr const char* separators = "/";
inline constexpr bool names_are_globs = false;
#endif

bool is_absolute(const char* path);

// The same path if it cannot be resolved.
const char* real_path(Arena& arena, const char* path);

// A glob may have *, ? and [sets].
bool glob_matches(const char* glob, const char* text);

// Whether a file has this name, by the file system's rules and those of names_are_globs.
bool name_matches(const char* wanted, const char* name);

// The paths that exist, highest version first. `start` is literal, and the glob follows it.
Strings find_paths(Arena& arena, const char* start, const char* glob);

enum class FileKind {
  library,
  absent,
  folder,
  special,
  unreadable,
  not_a_library,
  truncated,
  wrong_architecture
};

struct FileInfo {
  FileKind kind;
  int error = 0;            // The errno, for a file that is absent or unreadable.
  const char* soname = "";  // Only ELF has sonames.
};

// Reads the file's headers. It comes before open_library, which crashes on a truncated library.
FileInfo inspect(Arena& arena, const char* path);

// ---- The system's loader ----

struct OpenResult {
  void* handle = nullptr;
  const char* error = "";  // The loader's own words, if there is no handle.
};

// Opens a path, or has the loader search for a bare name.
OpenResult open_library(Arena& arena, const char* name);
void* open_if_loaded(const char* path);
void close_library(void* handle);
void* find_symbol(void* handle, const char* symbol);

// Either member may be empty. Where there are no sonames, the file's name stands in.
struct LoadedLibrary {
  const char* soname;
  const char* path;
};

LoadedLibrary describe_library(Arena& arena, void* handle);

// The libraries in this process whose sonames start with the prefix.
Vector<LoadedLibrary> loaded_libraries(Arena& arena, const char* prefix);

// The folders that the loader searches first for a bare name, in order.
Strings library_path(Arena& arena);

// The other places where the system keeps libraries whose names start with the prefix: the folders
// in the loader's cache on Linux, and those of PATH on Windows.
Strings fallback_folders(Arena& arena, const char* prefix);

// Whether open_library searches those too.
#ifdef _WIN32
inline constexpr bool loader_tries_fallback_folders = false;
#else
inline constexpr bool loader_tries_fallback_folders = true;
#endif

}  // namespace gpushim::detail::os
