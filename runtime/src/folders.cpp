#include "folders.hpp"

#include "os.hpp"

#ifndef GPUSHIM_PACKAGER_FOLDERS
#define GPUSHIM_PACKAGER_FOLDERS ""
#endif

namespace gpushim::detail {

void add_chosen_folders(const Setting* settings, Text& folders) {
  const auto add_oldest_first = [&folders](const auto& self, const Setting* setting) -> void {
    if (setting == nullptr) return;
    self(self, setting->earlier);
    if (setting->kind == Setting::Kind::folder) folders.add_entry({setting->text});
  };
  add_oldest_first(add_oldest_first, settings);
  for (const char* rest = GPUSHIM_PACKAGER_FOLDERS; *rest != '\0'; rest += std::strspn(rest, ";")) {
    const std::size_t length = std::strcspn(rest, ";");
    Text folder;
    folder.add(rest, length);
    folders.add_entry({folder.c_str()});
    rest += length;
  }
}

void add_system_folders(const Description& description, Text& folders) {
  Text all;
  os::add_system_folders(all);
  os::add_further_folders(description.places.stem, all);
  for (List folder = all.c_str(); *folder != '\0'; folder = next(folder)) {
    if (os::is_absolute(folder) && !has_entry(folders.c_str(), folder)) folders.add_entry({folder});
  }
}

void add_root_folders(const Description& description, Text& folders) {
  for (List entry = description.places.root_folders; *entry != '\0'; entry = next(entry)) {
    const std::size_t length = std::strcspn(entry, "/");
    Text variable;
    variable.add(entry, length);
    if (const char* root = os::variable(variable.c_str()))
      os::add_matches(root, entry + length, folders);
  }
}

void add_well_known_folders(const Description& description, Text& folders) {
  for (List pattern = description.places.folders; *pattern != '\0'; pattern = next(pattern))
    os::add_matches("", pattern, folders);
}

}  // namespace gpushim::detail
