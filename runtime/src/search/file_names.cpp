#include "file_names.hpp"

#include "../os/os.hpp"

namespace gpushim::detail {
namespace {

const char* with_major(Arena& arena, const FileName& file, const char* major) {
  return replace_mark(arena, file.name(), '#', major);
}

// A version that has names of its own does not get those for any major.
void add_names_for(Arena& arena, const SearchPaths& paths, const char* version, Strings& names) {
  const std::size_t before = names.size();
  for (const FileName file : paths.names) {
    if (equal(file.version(), version)) names.add(file.name());
  }
  if (names.size() != before) return;
  for (const FileName file : paths.names) {
    if (file.is_for_any_major()) names.add(with_major(arena, file, version));
  }
}

}  // namespace

Strings file_names_for(Arena& arena, const SearchPaths& paths, const Strings& versions) {
  Strings names(arena);
  for (const char* version : versions) add_names_for(arena, paths, version, names);
  for (const FileName file : paths.names) {
    if (file.is_unversioned()) names.add(file.name());
  }
  return names;
}

#ifdef __ELF__

const char* version_in_name(Arena& /*arena*/, const SearchPaths& /*paths*/, const char* name) {
  const char* ending = std::strstr(name, ".so.");
  return ending != nullptr ? after_prefix(ending, ".so.") : "";
}

#else

// Each vendor has its own scheme here, so this tries the binding's names until one matches.
const char* version_in_name(Arena& arena, const SearchPaths& paths, const char* name) {
  for (const FileName file : paths.names) {
    const bool is_for_one_version = !file.is_for_any_major() && !file.is_unversioned();
    if (is_for_one_version && os::name_matches(file.name(), name)) return file.version();
  }
  constexpr int highest_major = 99;
  // The lowest first, since the digits of a minor could also be read as the end of a longer major.
  for (int major = 1; major <= highest_major; ++major) {
    const char* number = arena.format("%d", major);
    for (const FileName file : paths.names) {
      if (file.is_for_any_major() && os::name_matches(with_major(arena, file, number), name))
        return number;
    }
  }
  return "";
}

#endif

}  // namespace gpushim::detail
