#include "search.hpp"

#include <cerrno>

#include "folders.hpp"
#include "judge.hpp"
#include "naming.hpp"
#include "os.hpp"
#include "override.hpp"

namespace gpushim::detail {
namespace {

void add_path(const char* folder, const char* name, Text& path) {
  std::size_t length = std::strlen(folder);
  while (length > 0 && os::is_separator(folder[length - 1])) --length;
  path.add(folder, length);
  path.add({os::separator, file_name(name)});
}

// Each try_ function returns true when a library is accepted.
class Search {
 public:
  Search(const Description& description, const Setting* settings)
      : description_(description), settings_(settings), judge_(description, settings) {
    add_names(description.places, judge_.versions(), names_);
  }

  Outcome run() {
    const Override chosen = find_override(description_, settings_);
    if (is_disabled(description_)) {
      judge_.reject(description_.api, GPUSHIM_DISABLED, {"disabled by GPUSHIM_DISABLE"});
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
  bool try_in(const char* folder, const char* name, const char* how) {
    Text path;
    if (os::has_wildcard(name)) {
      Text files;
      add_path(folder, "", path);
      os::add_matches(path.c_str(), name, files);
      List file = files.c_str();
      while (*file != '\0' && !judge_.try_file(file, how)) file = next(file);
      return *file != '\0';
    }
    add_path(folder, name, path);
    return os::entry_at(path.c_str()) != os::Entry::none && judge_.try_file(path.c_str(), how);
  }

  bool try_in_each(const Text& folders, const char* name, const char* how) {
    for (List folder = folders.c_str(); *folder != '\0'; folder = next(folder)) {
      if (try_in(folder, name, how)) return true;
    }
    return false;
  }

  bool try_each_name(const char* folder, const char* how) {
    for (List name = names_.c_str(); *name != '\0'; name = next(name)) {
      if (try_in(folder, name, how)) return true;
    }
    return false;
  }

  void try_path(const char* path, const char* source) {
    const os::Entry entry = os::entry_at(path);
    if (entry == os::Entry::none) {
      judge_.reject(path, GPUSHIM_NOT_INSTALLED, {std::strerror(errno)});
    } else if (entry == os::Entry::file) {
      // Without a slash, the system's loader would search for the name.
      judge_.try_file(Text{file_name(path) == path ? "./" : "", path}.c_str(), source);
    } else if (!try_each_name(path, source)) {
      judge_.reject(path, GPUSHIM_NOT_INSTALLED, {"the folder has no usable ", names_.c_str()});
    }
  }

  // With a reference of our own, so that the program may close its one.
  bool try_loaded_path(const char* path, const char* how) {
    if (void* handle = os::open_if_loaded(path)) return judge_.try_handle(handle, how);
    judge_.reject(path, GPUSHIM_NOT_INSTALLED, {"no longer loaded"});
    return false;
  }

  bool try_loaded() {
    Text loaded;
    os::add_loaded_libraries(description_.places.stem, loaded);
    for (List name = names_.c_str(); *name != '\0'; name = next(name)) {
      for (List pair = loaded.c_str(); *pair != '\0'; pair = next(next(pair))) {
        if (os::name_matches(name, pair) &&
            try_loaded_path(next(pair), "the copy that the process had loaded"))
          return true;
      }
    }
    return false;
  }

  // Any accepted major will do here, and the sibling's own is best: what one library of an SDK
  // writes, only its own SDK's may be able to read.
  bool try_beside_siblings() {
    constexpr const char* how = "the folder of a loaded sibling";
    for (List stem = description_.places.siblings; *stem != '\0'; stem = next(stem)) {
      Text loaded;
      os::add_loaded_libraries(stem, loaded);
      for (List pair = loaded.c_str(); *pair != '\0'; pair = next(next(pair))) {
        Text folder;
        add_folder_of(next(pair), folder);
        const Text same_major{description_.places.stem, pair + std::strlen(stem)};
        if (!os::is_absolute(folder.c_str())) continue;
        if (has_entry(names_.c_str(), same_major.c_str()) &&
            try_in(folder.c_str(), same_major.c_str(), how))
          return true;
        if (try_each_name(folder.c_str(), how)) return true;
      }
    }
    return false;
  }

  // Whether the first file of that name on the loader's path may be left to the loader.
  bool is_safe_by_name(const char* name) {
    if (os::is_absolute(name))
      return os::entry_at(name) == os::Entry::none || judge_.looks_usable(name);
    if (loader_path_.empty()) os::add_system_folders(loader_path_);
    for (List folder = loader_path_.c_str(); *folder != '\0'; folder = next(folder)) {
      Text path;
      add_path(folder, name, path);
      if (os::entry_at(path.c_str()) == os::Entry::none) continue;
      // An empty entry in LD_LIBRARY_PATH is a slip more often than a wish.
      if (!equal(folder, ".")) return judge_.looks_usable(path.c_str());
      judge_.reject(path.c_str(), GPUSHIM_NOT_INSTALLED,
                    {"in the working directory, which is never searched"});
      return false;
    }
    return true;
  }

  bool try_system(const char* name) {
    // An unversioned name may lead to any major, so its file must be read before it is opened.
    const bool tells_major =
        description_.newest_major == 0 || !equal(name, description_.places.stem);
    if (tells_major && is_safe_by_name(name)) {
      Text error;
      if (void* handle = os::open_library(name, error)) {
        if (judge_.try_handle(handle, "the system's loader")) return true;
      } else if (const char* words = after(error.c_str(), Text{name, ": "}.c_str())) {
        // Only when it has no file does the loader's text start with the bare name.
        judge_.reject(name, GPUSHIM_NOT_INSTALLED,
                      {"not on the system's library path (", words, ")"});
        if (os::loader_searches_further) return false;
      } else if (os::is_absolute(name)) {
        return judge_.try_file(name, "the binding's own path");
      }
    }
    Text folders;
    add_system_folders(description_, folders);
    return try_in_each(folders, name, "the rest of the system's library path");
  }

  bool try_everywhere() {
    if (try_loaded()) return true;
    Text chosen;
    Text roots;
    Text well_known;
    add_chosen_folders(settings_, chosen);
    for (List name = names_.c_str(); *name != '\0'; name = next(name)) {
      const bool first = name == names_.c_str();
      if (try_in_each(chosen, name, "a folder that the program or its packager set")) return true;
      if ((first && try_beside_siblings()) || try_system(name)) return true;
      if (first) add_root_folders(description_, roots);
      if (try_in_each(roots, name, "a root that the environment names")) return true;
      if (first) add_well_known_folders(description_, well_known);
      if (try_in_each(well_known, name, "a well-known folder")) return true;
    }
    return false;
  }

  const Description& description_;
  const Setting* settings_;
  Judge judge_;
  Text names_;
  Text loader_path_;
};

}  // namespace

Outcome search(const Description& description, const Setting* settings) {
  return Search(description, settings).run();
}

}  // namespace gpushim::detail
