#include "search.hpp"

#include "../support/paths.hpp"
#include "candidate_check.hpp"
#include "environments.hpp"
#include "file_names.hpp"
#include "forced_source.hpp"
#include "search_paths.hpp"
#include "siblings.hpp"
#include "system_search.hpp"

namespace gpushim::detail {
namespace {

// Each try_ function returns true when a library is accepted.
class Search {
 public:
  Search(Arena& arena, const Description& description, Settings settings)
      : arena_(arena),
        description_(description),
        settings_(settings),
        check_(arena, description, settings),
        names_(file_names_for(arena, description.paths, check_.versions())) {}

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
  bool try_everywhere() {
    if (!description_.works_in_static_programs && os::is_static_program()) {
      check_.reject(
          description_.api, GPUSHIM_STATIC_PROGRAM,
          "not searched for, because this library cannot run in a statically linked program");
      return false;
    }
    if (try_loaded()) return true;
    const SearchPaths& paths = description_.paths;
    const Strings chosen = chosen_folders(arena_, settings_);
    SystemSearch system(arena_, description_, check_);
    Strings roots(arena_);
    Strings well_known(arena_);
    for (const char* const& name : names_) {
      const bool is_first = &name == names_.begin();
      if (check_.try_folders(chosen, name, "a folder set by the program or packager")) return true;
      if (is_first && (try_beside_siblings() || try_own_environment())) return true;
      if (system.try_name(name)) return true;
      // These lists take system calls to make, so each waits until it is needed.
      if (is_first) roots = root_folders(arena_, paths);
      if (check_.try_folders(roots, name, "a root that the environment names")) return true;
      if (is_first) well_known = well_known_folders(arena_, paths);
      if (check_.try_folders(well_known, name, "a well-known folder")) return true;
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
      if (check_.try_folder(path, name, how)) return true;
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
    if (void* handle = os::open_if_loaded(arena_, path)) return check_.try_handle(handle, how);
    check_.reject(path, GPUSHIM_NOT_INSTALLED, "no longer loaded");
    return false;
  }

  bool try_beside_siblings() {
    for (const auto [folder, name] : beside_siblings(arena_, description_.paths, names_)) {
      if (check_.try_folder(folder, name, "the folder of a loaded sibling")) return true;
    }
    return false;
  }

  // Any accepted major comes before the system's, as the environment's other packages expect it.
  bool try_own_environment() {
    const Strings folders = own_environment_folders(arena_, description_.paths);
    for (const char* name : names_) {
      if (check_.try_folders(folders, name, "the environment that this code is installed in"))
        return true;
    }
    return false;
  }

  Arena& arena_;
  const Description& description_;
  Settings settings_;
  CandidateCheck check_;
  Strings names_;
};

}  // namespace

Outcome search(Arena& arena, const Description& description, Settings settings) {
  return Search(arena, description, settings).run();
}

}  // namespace gpushim::detail
