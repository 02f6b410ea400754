#include "major_versions.hpp"

#include "../os/os.hpp"
#include "../support/paths.hpp"
#include "../support/version.hpp"
#include "file_names.hpp"

namespace gpushim::detail {

Strings accepted_versions(Arena& arena, const Description& description, Settings settings) {
  Strings versions(arena);
  versions.add_all(description.versions);
  versions.add_all(texts_of(arena, settings, Setting::Kind::major));
  return versions;
}

const char* version_of_file(Arena& arena, const Description& description, const char* path) {
  return version_in_name(arena, description.paths, file_name(os::real_path(arena, path)));
}

const char* version_of_library(Arena& arena, const Description& description, const char* path,
                               const char* soname) {
  const char* version = version_in_name(arena, description.paths, soname);
  return *version != '\0' ? version : version_of_file(arena, description, path);
}

const char* version_with_abi_of(Arena& arena, const Description& description,
                                gpushim_version_number reported) {
  const char* text = arena.format("%d.%d", reported.major, reported.minor);
  for (const auto [version, major] : description.misreported) {
    if (equal(version, text)) return major;
  }
  return text;
}

const char* find_major(const Strings& majors, const char* version) {
  for (const char* major : majors) {
    if (is_release_of(version, major)) return major;
  }
  return nullptr;
}

const char* other_major_of(const Description& description, const char* version) {
  for (const char* major : description.versions) {
    if (is_release_of(version, major))
      return major != description.versions.front() ? major : nullptr;
  }
  return nullptr;
}

const char* binding_for(const Description& description, const char* version) {
  for (const BindingForVersion entry : description.bindings) {
    if (is_release_of(version, entry.version)) return entry.binding;
  }
  return nullptr;
}

}  // namespace gpushim::detail
