#include "forced_source.hpp"

#include "../os/os.hpp"

namespace gpushim::detail {
namespace {

bool is_disabled(Arena& arena, const Description& description) {
  for (const char* name : split(arena, os::variable("GPUSHIM_DISABLE"), ", \t\r\n")) {
    if (equal_ignoring_case(name, description.api) ||
        equal_ignoring_case(name, description.binding))
      return true;
  }
  return false;
}

}  // namespace

ForcedSource find_forced_source(Arena& arena, const Description& description, Settings settings) {
  using Kind = ForcedSource::Kind;
  if (is_disabled(arena, description)) return {Kind::disabled, "GPUSHIM_DISABLE"};
  if (const Setting* latest = settings.source) {
    if (latest->kind == Setting::Kind::handle)
      return {Kind::handle, "gpushim_use_handle", latest->text};
    if (latest->kind == Setting::Kind::resolver)
      return {Kind::resolver, "gpushim_set_resolver", "", latest};
    // An empty path takes back the earlier ones.
    if (*latest->text != '\0') return {Kind::path, "gpushim_set_path", latest->text};
  }
  for (const char* name : description.variables) {
    if (const char* path = os::variable(name)) return {Kind::path, name, path};
  }
  return {};
}

}  // namespace gpushim::detail
