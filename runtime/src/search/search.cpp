#include "search.hpp"

#include "../support/paths.hpp"
#include "candidate_check.hpp"
#include "file_names.hpp"
#include "forced_source.hpp"
#include "search_paths.hpp"

namespace gpushim::detail {
namespace {

// Each try_ function returns true when a library is accepted.
class Search {
 public:
  Search(Arena& arena, const Description& description, const Setting* settings)
      : arena_(arena),
        description_(description),
        settings_(settings),
        check_(arena, description, settings),
        names_(file_names_for(arena, description.paths, check_.versions())),
        library_path_(arena) {}

  Outcome run() {
    const ForcedSource forced = find_forced_source(arena_, description_, settings_);
    switch (forced.kind) {
      case ForcedSource::Kind::none:
        try_everywhere();
        break;
      case ForcedSource::Kind::disabled:
        check_.reject(description_.api, GPUSHIM_DISABLED, "disabled by GPUSHIM_DISABLE");
        break;
      case ForcedSource::Kind::path:
        try_forced_path(forced.path, forced.set_by);
        break;
      case ForcedSource::Kind::handle:
        try_loaded_path(forced.path, forced.set_by);
        break;
      case ForcedSource::Kind::resolver:
        check_.try_resolver(*forced.resolver, forced.set_by);
        break;
    }
    return check_.outcome();
  }

 private:
  using Verdict = CandidateCheck::Verdict;

  bool try_everywhere() {
    if (try_loaded()) return true;
    const Strings chosen = chosen_folders(arena_, settings_);
    library_path_ = os::library_path(arena_);
    Strings roots(arena_);
    Strings well_known(arena_);
    for (const char* const& name : names_) {
      const bool is_first = &name == names_.begin();
      if (try_folders(chosen, name, "a folder set by the program or packager")) return true;
      if (is_first && try_beside_siblings()) return true;
      if (try_system(name)) return true;
      // These lists take system calls to make, so each waits until it is needed.
      if (is_first) roots = root_folders(arena_, description_.paths);
      if (try_folders(roots, name, "a root that the environment names")) return true;
      if (is_first) well_known = well_known_folders(arena_, description_.paths);
      if (try_folders(well_known, name, "a well-known folder")) return true;
    }
    return false;
  }

  bool try_forced_path(const char* path, const char* how) {
    const os::FileInfo file = os::inspect(arena_, path);
    if (file.kind == os::FileKind::absent) {
      check_.reject(path, GPUSHIM_NOT_INSTALLED, arena_.copy(std::strerror(file.error)));
      return false;
    }
    // Without a slash, the system's loader would search for the name.
    if (file.kind != os::FileKind::folder)
      return check_.try_file(is_bare_name(path) ? path_in(arena_, ".", path) : path, how);
    for (const char* name : names_) {
      if (try_folder(path, name, how)) return true;
    }
    check_.reject(
        path, GPUSHIM_NOT_INSTALLED,
        arena_.format("the folder has no usable %s", names_.empty() ? "" : *names_.begin()));
    return false;
  }

  bool try_loaded() {
    const auto loaded = os::loaded_libraries(arena_, description_.paths.prefix);
    for (const char* name : names_) {
      for (const auto [soname, path] : loaded) {
        if (os::name_matches(name, soname) && try_loaded_path(path, "the copy already loaded"))
          return true;
      }
    }
    return false;
  }

  // It takes a reference of our own, so that the program may close its one.
  bool try_loaded_path(const char* path, const char* how) {
    if (void* handle = os::open_if_loaded(path)) return check_.try_handle(handle, how);
    check_.reject(path, GPUSHIM_NOT_INSTALLED, "no longer loaded");
    return false;
  }

  bool try_beside_siblings() {
    for (const auto [folder, name] : beside_siblings(arena_, description_.paths, names_)) {
      if (try_folder(folder, name, "the folder of a loaded sibling")) return true;
    }
    return false;
  }

  bool try_system(const char* name) {
    // An unversioned name may lead to any major, so its file must be read before it is opened. If
    // the loader's cache knew of an acceptable file, it would have known its soname too.
    if (description_.has_majors() && equal(name, description_.paths.prefix))
      return try_system_folders(library_path_, name);

    const os::OpenResult opened =
        is_safe_by_name(name) ? os::open_library(arena_, name) : os::OpenResult{};
    if (opened.handle != nullptr && check_.try_handle(opened.handle, "the system's loader"))
      return true;
    // The loader's message starts with the name that it was given only if it found no file.
    if (const char* words = after_prefix(opened.error, arena_.format("%s: ", name))) {
      check_.reject(name, GPUSHIM_NOT_INSTALLED,
                    arena_.format("not on the system's library path (%s)", words));
      if (os::loader_tries_fallback_folders) return false;
    }
    if (os::is_absolute(name)) return check_.try_file(name, "the binding's own path");
    return try_system_folders(library_path_, name) ||
           try_system_folders(os::fallback_folders(arena_, description_.paths.prefix), name);
  }

  // Whether the first file of that name on the library path may be left to the system's loader.
  bool is_safe_by_name(const char* name) {
    if (os::is_absolute(name)) return check_.check_file(name) != Verdict::rejected;
    for (const char* folder : library_path_) {
      const char* path = path_in(arena_, folder, name);
      // An empty entry in LD_LIBRARY_PATH is more often a mistake than a wish.
      if (equal(folder, ".") && os::inspect(arena_, path).kind != os::FileKind::absent) {
        check_.reject(path, GPUSHIM_NOT_INSTALLED,
                      "in the working directory, which is never searched");
        return false;
      }
      if (const Verdict verdict = check_.check_file(path); verdict != Verdict::absent)
        return verdict == Verdict::usable;
    }
    return true;
  }

  bool try_system_folders(const Strings& folders, const char* name) {
    for (const char* folder : folders) {
      if (os::is_absolute(folder) &&
          try_folder(folder, name, "the rest of the system's library path"))
        return true;
    }
    return false;
  }

  bool try_folders(const Strings& folders, const char* name, const char* how) {
    for (const char* folder : folders) {
      if (try_folder(folder, name, how)) return true;
    }
    return false;
  }

  bool try_folder(const char* folder, const char* name, const char* how) {
    if (!os::names_are_globs || std::strpbrk(name, "*?[") == nullptr)
      return check_.try_file(path_in(arena_, folder, name), how);
    for (const char* path : os::find_paths(arena_, path_in(arena_, folder, ""), name)) {
      if (check_.try_file(path, how)) return true;
    }
    return false;
  }

  Arena& arena_;
  const Description& description_;
  const Setting* settings_;
  CandidateCheck check_;
  Strings names_;
  Strings library_path_;
};

}  // namespace

Outcome search(Arena& arena, const Description& description, const Setting* settings) {
  return Search(arena, description, settings).run();
}

}  // namespace gpushim::detail
