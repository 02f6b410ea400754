#include "environments.hpp"

#include "../os/os.hpp"
#include "../support/paths.hpp"

namespace gpushim::detail {
namespace {

// Where pip installs under a prefix. Debian's Python has dist-packages.
#ifdef _WIN32
constexpr const char* packages_under_prefix = "/Lib/site-packages";
#else
constexpr const char* packages_under_prefix = "/lib*/python*/*-packages";
#endif

class EnvironmentFolders {
 public:
  EnvironmentFolders(Arena& arena, const SearchPaths& paths)
      : arena_(arena), wheel_globs_(arena), conda_globs_(arena), folders_(arena) {
    constexpr const char* packages = "/site-packages";
    for (const char* entry : paths.root_folders) {
      if (const char* wheel = std::strstr(entry, packages)) {
        wheel_globs_.add(after_prefix(wheel, packages));
      } else if (starts_with(entry, "CONDA_PREFIX/")) {
        conda_globs_.add(after_prefix(entry, "CONDA_PREFIX"));
      }
    }
  }

  [[nodiscard]] bool has_nothing_to_find() const {
    return wheel_globs_.empty() && conda_globs_.empty();
  }
  [[nodiscard]] const Strings& folders() const { return folders_; }

  // `packages` is a folder that pip installs into, such as site-packages.
  void add_wheels_in(const char* packages) { add_matches(packages, "", wheel_globs_); }

  // A wheel's folders are at several depths, so each of the binding's own is tried.
  void add_wheels_beside(const char* wheel_folder) {
    // A library that was found through a run path has one such as cusparse/lib/../../nvjitlink/lib.
    if (std::strstr(wheel_folder, "..") != nullptr)
      wheel_folder = os::real_path(arena_, wheel_folder);
    const char* previous = "";
    for (const char* glob : wheel_globs_) {
      const char* packages = wheel_folder;
      for (const char* letter = glob; *letter != '\0'; ++letter) {
        if (*letter == '/') packages = parent_of(arena_, packages);
      }
      if (!equal(packages, previous) && !os::is_shared_folder(arena_, packages))
        add_wheels_in(packages);
      previous = packages;
    }
  }

  // The folder must be the library's own wheel's, and have the form vendor/NAME/lib.
  void add_wheels_in_package_of(const char* wheel_folder) {
    const char* wheel = parent_of(arena_, wheel_folder);
    const char* package = parent_of(arena_, wheel);
    const char* last = file_name(wheel_folder);
    const char* ending = arena_.format("/%s/%s/%s", file_name(package), file_name(wheel), last);
    if (!contains(wheel_globs_, ending)) return;
    add_wheels_beside(wheel_folder);
    if (folders_.empty()) return;
    const Strings listed = folders_;
    folders_ = Strings(arena_);
    for (const char* folder : os::find_paths(arena_, package, arena_.format("/*/%s", last))) {
      if (!contains(listed, folder)) folders_.add(folder);
    }
    folders_.add_all(listed);
  }

  // A glob with no wildcard is for the library's own wheel.
  void put_own_wheel_first() {
    Strings own(arena_);
    Strings shared(arena_);
    for (const char* glob : wheel_globs_)
      (std::strpbrk(glob, "*?[") == nullptr ? own : shared).add(glob);
    own.add_all(shared);
    wheel_globs_ = own;
  }

  void add_wheels_under(const char* prefix) {
    add_matches(prefix, packages_under_prefix, wheel_globs_);
  }

  // Returns whether the folder is the top of a conda environment or of a virtual one.
  bool add_environment(const char* folder) {
    const bool is_conda = has(folder, "conda-meta");
    if (!is_conda && !has(folder, "pyvenv.cfg")) return false;
    if (is_conda) add_matches(folder, "", conda_globs_);
    add_wheels_under(folder);
    return true;
  }

  bool has(const char* folder, const char* name) {
    return !os::find_paths(arena_, path_in(arena_, folder, name), "").empty();
  }

 private:
  void add_matches(const char* start, const char* middle, const Strings& globs) {
    if (start == nullptr || !os::is_absolute(start)) return;
    for (const char* glob : globs)
      folders_.add_all(os::find_paths(arena_, start, arena_.format("%s%s", middle, glob)));
  }

  Arena& arena_;
  Strings wheel_globs_;  // Each starts with a slash.
  Strings conda_globs_;
  Strings folders_;
};

// In the order of the interpreter's own path.
void add_interpreters_wheels(Arena& arena, const char* python, EnvironmentFolders& found) {
  for (const char* folder : split(arena, os::variable("PYTHONPATH"), os::list_separator))
    found.add_wheels_in(folder);
  const char* environment = parent_of(arena, parent_of(arena, python));
  if (found.has(environment, "pyvenv.cfg")) {
    found.add_wheels_under(environment);
    return;
  }
  const char* home = os::variable("HOME");
  const char* user_base = os::variable("PYTHONUSERBASE");
  found.add_wheels_under(user_base != nullptr || home == nullptr ? user_base
                                                                 : path_in(arena, home, ".local"));
  const char* folder = parent_of(arena, os::real_path(arena, python));
  // On Windows, the interpreter is at the top of its prefix.
  const char* prefix = equal(file_name(folder), "bin") ? parent_of(arena, folder) : folder;
  if (found.add_environment(prefix)) return;
  found.add_wheels_under(path_in(arena, prefix, "local"));
  found.add_wheels_under(prefix);
}

}  // namespace

// Any folder above the module may be the one that pip installed it into, as with pip's --target.
Strings own_environment_folders(Arena& arena, const SearchPaths& paths) {
  EnvironmentFolders found(arena, paths);
  if (found.has_nothing_to_find()) return found.folders();
  for (const char* folder = parent_of(arena, os::own_module_path(arena)); os::is_absolute(folder);
       folder = parent_of(arena, folder)) {
    if (os::is_shared_folder(arena, folder) || found.add_environment(folder)) break;
    found.add_wheels_in(folder);
  }
  return found.folders();
}

Strings active_environment_folders(Arena& arena, const SearchPaths& paths) {
  EnvironmentFolders found(arena, paths);
  if (found.has_nothing_to_find()) return found.folders();
  found.add_wheels_under(os::variable("CONDA_PREFIX"));
  const char* program = os::program_path(arena);
  if (starts_with(file_name(program), "python")) add_interpreters_wheels(arena, program, found);
  return found.folders();
}

Strings wheel_folders_beside(Arena& arena, const SearchPaths& paths, const char* folder,
                             WheelOrder order) {
  EnvironmentFolders found(arena, paths);
  if (order == WheelOrder::own_first) found.put_own_wheel_first();
  found.add_wheels_beside(folder);
  return found.folders();
}

Strings wheel_folders_in_package(Arena& arena, const SearchPaths& paths, const char* folder) {
  EnvironmentFolders found(arena, paths);
  found.add_wheels_in_package_of(folder);
  return found.folders();
}

}  // namespace gpushim::detail
