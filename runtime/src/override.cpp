#include "override.hpp"

#include "os.hpp"

namespace gpushim::detail {
namespace {

bool is_word(const char* text, std::size_t length, const char* word) {
  std::size_t index = 0;
  while (index < length && lower(text[index]) == lower(word[index])) ++index;
  return index == length && word[index] == '\0';
}

}  // namespace

bool is_disabled(const Description& description) {
  for (const char* rest = os::variable("GPUSHIM_DISABLE"); rest != nullptr && *rest != '\0';
       ++rest) {
    std::size_t length = 0;
    while (rest[length] != ',' && static_cast<unsigned char>(rest[length]) > ' ') ++length;
    if (is_word(rest, length, description.api) || is_word(rest, length, description.binding))
      return true;
    if (length != 0) rest += length - 1;
  }
  return false;
}

Override find_override(const Description& description, const Setting* settings) {
  using Kind = Setting::Kind;
  while (settings != nullptr && (settings->kind == Kind::folder || settings->kind == Kind::major))
    settings = settings->earlier;
  if (settings != nullptr && settings->kind == Kind::handle)
    return {"gpushim_use_handle", settings, nullptr};
  if (settings != nullptr && settings->kind == Kind::resolver)
    return {"gpushim_set_resolver", settings, nullptr};
  if (settings != nullptr && *settings->text != '\0')
    return {"gpushim_set_path", nullptr, settings->text};
  for (List name = description.variables; *name != '\0'; name = next(name)) {
    if (const char* path = os::variable(name)) return {name, nullptr, path};
  }
  return {};
}

}  // namespace gpushim::detail
