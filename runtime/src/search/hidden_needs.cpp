#include "hidden_needs.hpp"

#include "../support/paths.hpp"

namespace gpushim::detail {
namespace {

// Keeps the first library that opens, or else the first refusal.
class Need {
 public:
  Need(Arena& arena, const char* name) : arena_(arena), name_(name) {}

  bool try_everywhere(void* opener, const char* library) {
    if constexpr (os::is_musl) {
      // A copy from anywhere else would not answer to the name when the library asks for it.
      result_ = os::open_by_name(arena_, name_);
      return result_.handle != nullptr;
    }
    return try_loaded() || try_beside(library) || try_folders(os::library_path(arena_, opener)) ||
           try_folders(os::fallback_folders(arena_, name_));
  }

  bool try_loaded() {
    for (const auto [soname, path] : os::loaded_libraries(arena_, name_)) {
      if (result_.handle == nullptr && equal(soname, name_))
        result_.handle = os::open_if_loaded(arena_, path);
    }
    return result_.handle != nullptr;
  }

  // The library may be a link from another folder.
  bool try_beside(const char* library) {
    return try_in(folder_of(arena_, os::real_path(arena_, library))) ||
           try_in(folder_of(arena_, library));
  }

  bool try_folders(const Strings& folders) {
    for (const char* folder : folders) {
      if (!equal(folder, ".") && try_in(folder)) return true;
    }
    return false;
  }

  [[nodiscard]] os::OpenResult result() const {
    if (result_.handle != nullptr) return result_;
    const bool was_refused = *result_.error != '\0';
    return {nullptr,
            was_refused ? arena_.format("it opens %s by itself: %s", name_, result_.error)
                        : arena_.format("it opens %s by itself, which is %s on the library path",
                                        name_, os::is_musl ? "not" : "neither in its folder nor"),
            was_refused ? result_.failure : os::OpenFailure::dependency};
  }

 private:
  bool try_in(const char* folder) {
    const char* path = path_in(arena_, folder, name_);
    if (os::inspect(arena_, path).kind != os::FileKind::library) return false;
    const os::OpenResult opened = os::open_library(arena_, path);
    if (opened.handle != nullptr || *result_.error == '\0') result_ = opened;
    return opened.handle != nullptr;
  }

  Arena& arena_;
  const char* name_;
  os::OpenResult result_;
};

const char* companion_name(Arena& arena, const SearchPaths& paths, gpushim_version_number version) {
  const char* name = replace_mark(arena, paths.companion, '#', arena.format("%d", version.major));
  return replace_mark(arena, name, '%', arena.format("%d", version.minor));
}

}  // namespace

os::OpenResult meet_hidden_needs(Arena& arena, const SearchPaths& paths, void* handle,
                                 const char* library, gpushim_version_number version) {
  Strings prefixes(arena);
  prefixes.add_all(paths.opens);
  if (*paths.companion != '\0') {
    // Its whole name is known, so the usual case need not read the library's large file.
    const char* name = companion_name(arena, paths, version);
    if (os::is_musl || !Need(arena, name).try_beside(library)) prefixes.add(name);
  }
  for (const char* prefix : prefixes) {
    // The file tells which version this build opens, or that it opens none.
    const char* name = os::name_mentioned_in(arena, library, prefix);
    Need need(arena, name);
    if (*name != '\0' && !need.try_everywhere(handle, library)) return need.result();
  }
  return {handle};
}

}  // namespace gpushim::detail
