#include "search.hpp"

#include <cerrno>

#include "family.hpp"
#include "folders.hpp"
#include "naming.hpp"
#include "override.hpp"

namespace gpushim::detail {
namespace {

// Each try_ function returns true when a library is accepted.
class Search {
 public:
  Search(const Description& description, const Setting* settings)
      : judge_(description, settings),
        description_(description),
        settings_(settings),
        names_(names_for(arena(), description.places, judge_.versions())) {}

  Outcome run() {
    const Override chosen = find_override(description_, settings_);
    if (is_disabled(description_)) {
      judge_.reject(description_.api, GPUSHIM_DISABLED, "disabled by GPUSHIM_DISABLE");
    } else if (chosen.path != nullptr) {
      try_path(chosen.path, chosen.source);
    } else if (chosen.setting == nullptr) {
      try_everywhere();
    } else if (chosen.setting->kind == Setting::Kind::resolver) {
      judge_.try_resolver(*chosen.setting);
    } else {
      try_loaded_path(chosen.setting->text, chosen.source);
    }
    return judge_.finish();
  }

 private:
  Arena& arena() { return judge_.arena(); }

  bool try_in(const char* folder, const char* name, const char* how) {
    if (!os::has_wildcard(name)) return judge_.try_file(path_in(arena(), folder, name), how);
    List file = os::with_matches(arena(), "", path_in(arena(), folder, ""), name);
    while (*file != '\0' && !judge_.try_file(file, how)) file = next(file);
    return *file != '\0';
  }

  bool try_in_each(List folders, const char* name, const char* how) {
    while (*folders != '\0' && !try_in(folders, name, how)) folders = next(folders);
    return *folders != '\0';
  }

  bool try_each_name(const char* folder, const char* how) {
    List name = names_;
    while (*name != '\0' && !try_in(folder, name, how)) name = next(name);
    return *name != '\0';
  }

  void try_path(const char* path, const char* source) {
    const os::File kind = os::inspect(arena(), path, nullptr);
    if (kind == os::File::absent) {
      judge_.reject(path, GPUSHIM_NOT_INSTALLED, std::strerror(errno));
    } else if (kind != os::File::folder) {
      // Without a slash, the system's loader would search for the name.
      judge_.try_file(file_name(path) == path ? path_in(arena(), ".", path) : path, source);
    } else if (!try_each_name(path, source)) {
      judge_.reject(path, GPUSHIM_NOT_INSTALLED,
                    arena().format("the folder has no usable %s", names_));
    }
  }

  // With a reference of our own, so that the program may close its one.
  bool try_loaded_path(const char* path, const char* how) {
    if (void* handle = os::open_if_loaded(path)) return judge_.try_handle(handle, how);
    return judge_.reject(path, GPUSHIM_NOT_INSTALLED, "no longer loaded");
  }

  bool try_loaded() {
    const List loaded = os::loaded_libraries(arena(), description_.places.stem);
    for (List name = names_; *name != '\0'; name = next(name)) {
      for (List pair = loaded; *pair != '\0'; pair = next(next(pair))) {
        if (os::name_matches(name, pair) && try_loaded_path(next(pair), "the copy already loaded"))
          return true;
      }
    }
    return false;
  }

  bool try_beside_siblings() {
    List pair =
        description_.family != nullptr ? description_.family->beside_siblings(judge_, names_) : "";
    while (*pair != '\0' && !try_in(pair, next(pair), "the folder of a loaded sibling"))
      pair = next(next(pair));
    return *pair != '\0';
  }

  // Whether the first file of that name on the loader's path may be left to the loader.
  bool is_safe_by_name(const char* name) {
    if (os::is_absolute(name)) return judge_.look_at(name) != Judge::Look::rejected;
    for (List folder = loader_path_; *folder != '\0'; folder = next(folder)) {
      const char* path = path_in(arena(), folder, name);
      // An empty entry in LD_LIBRARY_PATH is a slip more often than a wish.
      if (equal(folder, ".") && os::inspect(arena(), path, nullptr) != os::File::absent)
        return judge_.reject(path, GPUSHIM_NOT_INSTALLED,
                             "in the working directory, which is never searched");
      if (const Judge::Look look = judge_.look_at(path); look != Judge::Look::absent)
        return look == Judge::Look::usable;
    }
    return true;
  }

  bool try_system(const char* name) {
    List folders = loader_path_;
    // An unversioned name may lead to any major, so its file must be read before it is opened. If
    // the cache knew of an acceptable one, it would have known its soname too.
    if (description_.newest_major == 0 || !equal(name, description_.places.stem)) {
      const os::Opened opened =
          is_safe_by_name(name) ? os::open_library(arena(), name) : os::Opened{nullptr, ""};
      if (opened.handle != nullptr && judge_.try_handle(opened.handle, "the system's loader"))
        return true;
      // Only when it has no file does the loader's text start with the name that it was given.
      if (const char* words = after(opened.error, arena().format("%s: ", name))) {
        judge_.reject(name, GPUSHIM_NOT_INSTALLED,
                      arena().format("not on the system's library path (%s)", words));
        if (os::loader_searches_further) return false;
      }
      if (os::is_absolute(name)) return judge_.try_file(name, "the binding's own path");
      folders = os::with_further_folders(arena(), folders, description_.places.stem);
    }
    for (; *folders != '\0'; folders = next(folders)) {
      if (os::is_absolute(folders) &&
          try_in(folders, name, "the rest of the system's library path"))
        return true;
    }
    return false;
  }

  bool try_everywhere() {
    if (try_loaded()) return true;
    const List chosen = with_chosen_folders(arena(), "", settings_);
    List roots = nullptr;
    List well_known = nullptr;
    loader_path_ = os::system_folders(arena());
    for (List name = names_; *name != '\0'; name = next(name)) {
      if (try_in_each(chosen, name, "a folder set by the program or packager")) return true;
      if ((name == names_ && try_beside_siblings()) || try_system(name)) return true;
      if (roots == nullptr) roots = with_root_folders(arena(), "", description_.places);
      if (try_in_each(roots, name, "a root that the environment names")) return true;
      if (well_known == nullptr)
        well_known = with_well_known_folders(arena(), "", description_.places);
      if (try_in_each(well_known, name, "a well-known folder")) return true;
    }
    return false;
  }

  Judge judge_;
  const Description& description_;
  const Setting* settings_;
  List names_;
  List loader_path_ = "";
};

}  // namespace

Outcome search(const Description& description, const Setting* settings) {
  return Search(description, settings).run();
}

}  // namespace gpushim::detail
