#include "wrong_major.hpp"

#include "../search/major_versions.hpp"
#include "../support/version.hpp"

namespace gpushim::detail {
namespace {

const char* advice_for(Arena& arena, const Description& description, const char* version) {
  if (const char* binding = binding_for(description, version))
    return arena.format("link gpushim::%s to use it", binding);
  const int major = parse_version(version).major;
  if (major <= description.newest_major) {
    return arena.format(
        "there is no binding for one so old. `gpushim-gen generate generator/specs/%s.toml --sdk "
        "DIR --out %s%d` makes one from its headers",
        description.api, description.api, major);
  }
  return arena.format("generate and link gpushim::%s%d, or opt in with gpushim_allow_major",
                      description.api, major);
}

}  // namespace

const char* version_phrase(Arena& arena, const Description& description, const char* version) {
  return arena.format("%s%s%s", description.before_version, version, description.after_version);
}

const char* wrong_major_message(Arena& arena, const Description& description, const char* version) {
  if (*version == '\0') return "its soname and file name give no major";
  return arena.format("wrong major: it is %s, which gpushim::%s does not accept; %s",
                      version_phrase(arena, description, version), description.binding,
                      advice_for(arena, description, version));
}

}  // namespace gpushim::detail
