#include "naming.hpp"

#include "os.hpp"

namespace gpushim::detail {
namespace {

void add_names_under(const Places& places, const char* key, const char* version, Text& names) {
  for (List pair = places.names; *pair != '\0'; pair = next(next(pair))) {
    if (!equal(pair, key)) continue;
    Text name;
    // A name that tells no version is the user's own text, whatever is in it.
    version != nullptr ? add_filled(next(pair), version, "", name) : name.add({next(pair)});
    names.add_entry({name.c_str()});
  }
}

}  // namespace

void add_names(const Places& places, List versions, Text& names) {
  for (; *versions != '\0'; versions = next(versions)) {
    const bool has_its_own = paired_with(places.names, versions) != nullptr;
    add_names_under(places, has_its_own ? versions : "#", versions, names);
  }
  add_names_under(places, "-", nullptr, names);
}

void add_filled(const char* pattern, const char* major, const char* minor, Text& text) {
  while (*pattern != '\0') {
    const std::size_t length = std::strcspn(pattern, "#%");
    text.add(pattern, length);
    pattern += length;
    if (*pattern != '\0') text.add({*pattern++ == '#' ? major : minor});
  }
}

#ifdef __ELF__

void add_version_in(const Places& /*places*/, const char* name, Text& version) {
  if (const char* mark = std::strstr(name, ".so.")) version.add({mark + std::strlen(".so.")});
}

#else

// A name that is given for one version comes before the pattern for any.
void add_version_in(const Places& places, const char* name, Text& version) {
  for (List pair = places.names; *pair != '\0'; pair = next(next(pair))) {
    if (*pair != '#' && *pair != '-' && os::name_matches(next(pair), name))
      return version.add({pair});
  }
  for (List pair = places.names; *pair != '\0'; pair = next(next(pair))) {
    for (unsigned long major = 1; *pair == '#' && major < 100; ++major) {
      Text number;
      Text pattern;
      number.add_number(major);
      add_filled(next(pair), number.c_str(), "", pattern);
      if (os::name_matches(pattern.c_str(), name)) return version.add({number.c_str()});
    }
  }
}

#endif

}  // namespace gpushim::detail
