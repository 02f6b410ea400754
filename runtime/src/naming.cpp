#include "naming.hpp"

#include "os.hpp"

namespace gpushim::detail {

List names_for(Arena& arena, const Places& places, List versions) {
  List names = "";
  for (;; versions = next(versions)) {
    const bool is_last = *versions == '\0';
    const char* key = is_last                                          ? "-"
                      : paired_with(places.names, versions) != nullptr ? versions
                                                                       : "#";
    for (List pair = places.names; *pair != '\0'; pair = next(next(pair))) {
      // Any other name is the user's own text, whatever is in it.
      if (equal(pair, key))
        names = arena.append(names,
                             *key == '#' ? filled(arena, next(pair), '#', versions) : next(pair));
    }
    if (is_last) return names;
  }
}

const char* filled(Arena& arena, const char* pattern, char mark, const char* text) {
  int length = 0;
  while (pattern[length] != mark) {
    if (pattern[length++] == '\0') return pattern;
  }
  return arena.format("%.*s%s%s", length, pattern, text, pattern + length + 1);
}

#ifdef __ELF__

const char* version_in(Arena& /*arena*/, const Places& /*places*/, const char* name) {
  for (; *name != '\0'; ++name) {
    if (const char* version = after(name, ".so.")) return version;
  }
  return "";
}

#else

// A name that is given for one version comes before the pattern for any.
const char* version_in(Arena& arena, const Places& places, const char* name) {
  for (List pair = places.names; *pair != '\0'; pair = next(next(pair))) {
    if (*pair != '#' && *pair != '-' && os::name_matches(next(pair), name)) return pair;
  }
  for (List pair = places.names; *pair != '\0'; pair = next(next(pair))) {
    for (int major = 1; *pair == '#' && major < 100; ++major) {
      const char* number = arena.format("%d", major);
      if (os::name_matches(filled(arena, next(pair), '#', number), name)) return number;
    }
  }
  return "";
}

#endif

}  // namespace gpushim::detail
