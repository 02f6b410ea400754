#include "same_sdk.hpp"

#include "../support/paths.hpp"
#include "environments.hpp"

namespace gpushim::detail {
namespace {

// Null if no folder has a whole library of that name.
const char* first_library(Arena& arena, const Strings& folders, const char* name) {
  for (const char* folder : folders) {
    const char* path = path_in(arena, folder, name);
    if (os::inspect(arena, path).kind == os::FileKind::library) return path;
  }
  return nullptr;
}

// Only the folders that start at the library's own.
void add_run_path(Arena& arena, const char* library, Strings& folders) {
  for (const char* entry : split(arena, os::linkage_of(arena, library).run_path, ":")) {
    if (const char* rest = after_prefix(entry, "$ORIGIN"))
      folders.add(arena.format("%s%s", parent_of(arena, library), rest));
  }
}

class SameSdk {
 public:
  SameSdk(Arena& arena, const SearchPaths& paths, const char* library)
      : arena_(arena), paths_(paths), library_(library), tried_(arena) {}

  // Opens the library itself, or another of its SDK.
  os::OpenResult open(const char* path) {
    Vector<void*> linked(arena_);
    for (const char* name : os::linkage_of(arena_, path).needed) {
      // Libraries may link each other in a circle.
      if (!is_sibling(name) || is_loaded(name) || contains(tried_, name)) continue;
      tried_.add(name);
      const char* copy = in_own_folder(name);
      if (copy == nullptr) copy = in_other_wheels(name);
      if (void* handle = copy != nullptr ? open(copy).handle : nullptr) linked.add(handle);
    }
    const os::OpenResult opened = os::open_library(arena_, path);
    // If the library did open, it now holds them itself.
    for (void* handle : linked) os::close_library(handle);
    return opened;
  }

  // The names are alternatives, of which the nearest that exists is the one that the library wants.
  // Null if there is none, or if the library with this handle would find that copy by itself.
  const char* missed_copy(void* handle, const Strings& names) {
    for (const char* name : names) {
      const char* copy = in_own_folder(name);
      if (copy == nullptr) continue;
      if (part_ == nullptr) part_ = copy;
      return would_miss(handle, copy, nullptr) ? copy : nullptr;
    }
    for (const char* name : names) {
      // A library that comes in parts leaves it to those to open other wheels' libraries.
      if (const char* copy = in_other_wheels(name))
        return would_miss(handle, copy, part_) ? copy : nullptr;
    }
    return nullptr;
  }

 private:
  bool is_sibling(const char* name) const {
    for (const char* sibling : paths_.siblings) {
      if (starts_with(name, file_name(sibling))) return true;
    }
    return false;
  }

  bool is_loaded(const char* name) {
    for (const os::LoadedLibrary& loaded : os::loaded_libraries(arena_, name)) {
      if (os::name_matches(name, loaded.soname)) return true;
    }
    return false;
  }

  // The library may be a link from another folder.
  const char* in_own_folder(const char* name) {
    Strings folders(arena_);
    folders.add(folder_of(arena_, library_));
    folders.add(folder_of(arena_, os::real_path(arena_, library_)));
    return first_library(arena_, folders, name);
  }

  const char* in_other_wheels(const char* name) {
    return first_library(
        arena_, wheel_folders_in_package(arena_, paths_, parent_of(arena_, library_)), name);
  }

  // Whether a dlopen of the copy's bare name, from the library or its part, would fail or
  // find another file.
  bool would_miss(void* handle, const char* copy, const char* part) {
    const char* name = file_name(copy);
    if (is_loaded(name)) return false;
    Strings folders = os::library_path(arena_, handle);
    if (part != nullptr) add_run_path(arena_, part, folders);
    const char* found = first_library(arena_, folders, name);
    if (found == nullptr) found = first_library(arena_, os::fallback_folders(arena_, name), name);
    return found == nullptr || !equal(os::real_path(arena_, found), os::real_path(arena_, copy));
  }

  Arena& arena_;
  const SearchPaths& paths_;
  const char* library_;
  Strings tried_;
  const char* part_ = nullptr;  // The first of may_open that is in the library's own folder.
};

}  // namespace

os::OpenResult open_with_own_sdk(Arena& arena, const SearchPaths& paths, const char* library) {
  const bool has_siblings = paths.siblings.begin() != paths.siblings.end();
  return has_siblings && !os::is_musl ? SameSdk(arena, paths, library).open(library)
                                      : os::open_library(arena, library);
}

Vector<void*> open_what_it_would_miss(Arena& arena, const SearchPaths& paths, void* handle,
                                      const char* library, const char* major) {
  Vector<void*> opened(arena);
  if constexpr (os::is_musl) return opened;
  SameSdk sdk(arena, paths, library);
  for (const char* entry : paths.may_open) {
    const char* copy =
        sdk.missed_copy(handle, split(arena, replace_mark(arena, entry, '#', major), " "));
    if (void* other = copy != nullptr ? sdk.open(copy).handle : nullptr) opened.add(other);
  }
  return opened;
}

}  // namespace gpushim::detail
