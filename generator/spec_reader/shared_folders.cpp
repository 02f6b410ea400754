#include "spec_reader/shared_folders.hpp"

#include "base/files.hpp"
#include "spec_reader/table.hpp"

namespace gpushim::gen {
namespace {

constexpr std::string_view wheel_placeholder = "{wheel}";

void append_folders(Table& table, const std::string& key, const SharedFolders& shared,
                    Strings& folders) {
  Strings listed;
  table.optional(key, listed);
  for (const std::string& folder : listed) {
    if (shared.wheel.empty() && folder.find(wheel_placeholder) != std::string::npos) {
      throw Error("{}: the key wheel is missing, and {} uses it", shared.location,
                  table.location_of(key));
    }
    folders.push_back(replace_all(folder, wheel_placeholder, shared.wheel));
  }
}

void append_places(Table& table, const SharedFolders& shared, Places& places) {
  append_folders(table, "siblings", shared, places.siblings);
  append_folders(table, "root_folders", shared, places.root_folders);
  append_folders(table, "folders", shared, places.folders);
}

}  // namespace

void add_shared_folders(LibrarySpec& library, const std::filesystem::path& spec_folder) {
  const SharedFolders& shared = library.shared_folders;
  for (const std::string& file : shared.files) {
    const std::filesystem::path path = spec_folder / file;
    std::string text;
    try {
      text = read_text(path);
    } catch (const Error& error) {
      throw Error("{}: shared_folders: {}", shared.location, error.what());
    }
    Table::parse(text, path.string(), [&](Table& top) {
      append_places(top, shared, library.elf);
      top.table("windows", [&](Table& table) { append_places(table, shared, library.windows); });
      top.table("macos", [&](Table& table) { append_places(table, shared, library.macos); });
    });
  }
}

}  // namespace gpushim::gen
