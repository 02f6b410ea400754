#include "search.hpp"

#include <cstdlib>

#include "os.hpp"
#include "text.hpp"

namespace gpushim::detail {
namespace {

// Each try_ function returns true when the search is over.
class Search {
 public:
  explicit Search(const Description& description) : description_(description) {}

  Outcome run(const Setting* settings) {
    if (!try_override(settings) && !try_system()) try_roots();
    Text text;
    if (handle_ != nullptr) {
      os::add_path_of(handle_, text);
    } else {
      text.add({description_.api, ": no usable library\n", log_.c_str(), description_.advice});
    }
    return {nullptr, settings, handle_, text.release(), handle_ != nullptr ? GPUSHIM_OK : cause_};
  }

 private:
  void note(std::initializer_list<const char*> pieces) {
    log_.add({"  "});
    log_.add(pieces);
    log_.add({"\n"});
  }

  bool try_open(const char* name) {
    Text error;
    void* handle = os::open_library(name, error);
    if (handle == nullptr) {
      note({error.c_str()});
      if (std::strchr(name, '/') != nullptr) cause_ = GPUSHIM_NOT_A_LIBRARY;
      return false;
    }
    for (List symbol = description_.basic_symbols; *symbol != '\0'; symbol = next(symbol)) {
      if (find_function(description_, handle, symbol) == nullptr) {
        note({name, ": another library, without ", symbol});
        cause_ = GPUSHIM_NOT_A_LIBRARY;
        os::close_library(handle);
        return false;
      }
    }
    handle_ = handle;
    return true;
  }

  bool try_folder(const char* folder) {
    for (List name = description_.names; *name != '\0'; name = next(name)) {
      const Text path{folder, "/", name};
      if (os::entry_at(path.c_str()) == os::Entry::none) {
        note({path.c_str(), ": no such file"});
      } else if (try_open(path.c_str())) {
        return true;
      }
    }
    return false;
  }

  void use_only(const char* path, const char* source) {
    note({source, " names ", path, ", so nothing else was tried"});
    // Without a slash, the system's loader would search for the name.
    const Text file{std::strchr(path, '/') == nullptr ? "./" : "", path};
    switch (os::entry_at(file.c_str())) {
      case os::Entry::none:
        note({path, ": no such file or folder"});
        break;
      case os::Entry::file:
        try_open(file.c_str());
        break;
      case os::Entry::folder:
        try_folder(path);
        break;
    }
  }

  bool try_override(const Setting* settings) {
    if (settings != nullptr && *settings->path != '\0') {
      use_only(settings->path, "gpushim_set_path");
      return true;
    }
    for (List name = description_.variables; *name != '\0'; name = next(name)) {
      if (const char* path = os::variable(name)) {
        use_only(path, name);
        return true;
      }
    }
    return false;
  }

  bool try_system() {
    for (List name = description_.names; *name != '\0'; name = next(name)) {
      if (try_open(name)) return true;
    }
    return false;
  }

  bool try_roots() {
    const auto visit = [](void* search, const char* folder) {
      return static_cast<Search*>(search)->try_folder(folder);
    };
    for (List entry = description_.root_folders; *entry != '\0'; entry = next(entry)) {
      const std::size_t length = std::strcspn(entry, "/");
      Text variable;
      variable.add(entry, length);
      const char* root = os::variable(variable.c_str());
      if (root != nullptr && os::visit_folders(root, entry + length, visit, this)) return true;
    }
    return false;
  }

  const Description& description_;
  Text log_;
  void* handle_ = nullptr;
  gpushim_cause cause_ = GPUSHIM_NOT_INSTALLED;
};

}  // namespace

Outcome search(const Description& description, const Setting* settings) {
  return Search(description).run(settings);
}

void* find_function(const Description& description, void* handle, const char* symbol) {
  if (void* address = os::find_symbol(handle, symbol)) return address;
  for (List pair = description.substitutes; *pair != '\0'; pair = next(next(pair))) {
    if (std::strcmp(pair, symbol) == 0) return find_function(description, handle, next(pair));
  }
  const char* stem =
      *description.minor_stem != '\0' ? std::strstr(symbol, description.minor_stem) : nullptr;
  if (stem == nullptr) return nullptr;
  const char* digits = stem + std::strlen(description.minor_stem);
  const unsigned long minor = std::strtoul(digits, nullptr, 10);
  if (minor == 0 || minor > 99) return nullptr;
  Text older;
  older.add(symbol, static_cast<std::size_t>(digits - symbol));
  older.add_number(minor - 1);
  return find_function(description, handle, older.c_str());
}

}  // namespace gpushim::detail
