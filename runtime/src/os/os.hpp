// All that the loader needs from the operating system. Each folder here implements a part of it,
// and each source file is empty on the systems that it is not for.
#pragma once

#include <cerrno>
#include <cstdint>

#include "../support/text.hpp"

// musl has no macro of its own.
#if defined(__linux__) && !defined(__GLIBC__) && !defined(__BIONIC__)
#define GPUSHIM_DETAIL_MUSL 1
#endif

namespace gpushim::detail::os {

#ifdef GPUSHIM_DETAIL_MUSL
inline constexpr bool is_musl = true;
#else
inline constexpr bool is_musl = false;
#endif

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

// Keeps the thread from being cancelled in its scope. A directly linked call would not be a
// cancellation point, and a search that was cut short would never end for the other threads.
class NoCancellation {
 public:
  NoCancellation();
  NoCancellation(const NoCancellation&) = delete;
  NoCancellation& operator=(const NoCancellation&) = delete;
  ~NoCancellation();  // NOLINT(performance-trivially-destructible): only on Windows.

 private:
  [[maybe_unused]] int earlier_state_ = 0;
};

bool is_static_program();

// Each of these paths is absolute, or else empty. All are empty in a set-uid process.
const char* own_module_path(Arena& arena);  // The program or library that this code is part of.
const char* program_path(Arena& arena);     // With the links that it was started through.

// ---- Paths and files ----

#ifdef _WIN32
inline constexpr const char* separators = "\\/";
inline constexpr const char* list_separator = ";";
// Some vendors put a release number in a DLL's name, so there a binding's file names are globs.
inline constexpr bool names_are_globs = true;
#else
inline constexpr const char* separators = "/";
inline constexpr const char* list_separator = ":";
inline constexpr bool names_are_globs = false;
#endif

bool is_absolute(const char* path);

// It follows no link, and the file need not exist.
const char* absolute_path(Arena& arena, const char* path);

// Whether any user may put files there, as in /tmp.
bool is_shared_folder(Arena& arena, const char* path);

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

// What a library's file tells the loader about other libraries. Only ELF files are read.
struct Linkage {
  Strings needed;             // The names of those that it links.
  const char* run_path = "";  // As it is written, with its colons and variables.
};

Linkage linkage_of(Arena& arena, const char* path);

// The first text in a library's file that starts with the prefix, with the version that follows it.
// Empty if there is none. Only ELF files are read.
const char* name_mentioned_in(Arena& arena, const char* path, const char* prefix);

// ---- The system's loader ----

enum class OpenFailure { dependency, memory, descriptors, other };

struct OpenResult {
  void* handle = nullptr;
  const char* error = "";  // The loader's own words, if there is no handle.
  OpenFailure failure = OpenFailure::other;
};

// Opens a path, or has the loader search for a bare name.
OpenResult open_library(Arena& arena, const char* name);
void* open_if_loaded(Arena& arena, const char* path);
void close_library(void* handle);

struct Module;

// Where an open library's symbols are looked up. With no modules, the system's loader is asked.
struct Exports {
  void* handle = nullptr;
  Span<Module> modules;  // The library, and then what it depends on.
  Span<Module> hooks;    // Preloaded libraries, which come before those.
};

Exports exports_of(Arena& arena, void* handle);

// Finds the preloaded libraries that replace some of its functions, and lets them reach the real
// ones. A library whose soname starts with the prefix is another copy, and no hook.
void add_hooks(Arena& arena, Exports& exports, const char* prefix);

void* find_symbol(const Exports& exports, const char* symbol);

// Either member may be empty. Where there are no sonames, the file's name stands in.
struct LoadedLibrary {
  const char* soname;
  const char* path;
};

LoadedLibrary describe_library(Arena& arena, void* handle);

// The libraries in this process whose sonames start with the prefix.
Vector<LoadedLibrary> loaded_libraries(Arena& arena, const char* prefix);

// These two exist only on musl. The first opens what a library's own dlopen of a bare name would,
// unless that is unsafe. With no such file, its result is empty. The second has a library that was
// opened by its path answer to its soname, as it would after a direct link, where musl allows that.
OpenResult open_by_name(Arena& arena, const char* name);
void share_by_name(Arena& arena, const LoadedLibrary& library);

// The folders that the loader searches first for a bare name, in order, when this code opens it, or
// when the library with this handle does.
Strings library_path(Arena& arena, void* opener = nullptr);

// The other places where the system keeps libraries whose names start with the prefix: the folders
// in the loader's cache and its default ones on Linux, and those of PATH on Windows.
Strings fallback_folders(Arena& arena, const char* prefix);

// What the loader tries for one of those folders: subfolders for this processor, and then itself.
Strings with_processor_subfolders(Arena& arena, const char* folder);

// Whether those lists are all that the loader searches, so that it need never be given a bare name.
#if defined(__GLIBC__) || defined(GPUSHIM_DETAIL_MUSL)
inline constexpr bool library_path_is_complete = true;
#else
inline constexpr bool library_path_is_complete = false;
#endif

#ifdef __ELF__
inline constexpr bool has_sonames = true;
#else
inline constexpr bool has_sonames = false;
#endif

}  // namespace gpushim::detail::os
