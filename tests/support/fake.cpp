#include "support/fake.hpp"

#include <cctype>

#include "support/config.hpp"
#include "support/target.hpp"

namespace gpushim::test {

std::string fake_library(const fs::path& file, const Words& options) {
  fs::create_directories(file.parent_path());
  // MinGW's linker takes no soname, and no name outside ASCII.
  const Scratch plain;
  const fs::path built = target().is_windows() ? plain.path() / file.filename() : file;
  Words command = Words{target().cc, config::source / "tests/support/fake_library.c"} +
                  target().library_options(built);
  for (const std::string& option : options) {
    if (!target().is_windows() || !option.starts_with("-Wl,-soname")) command.push_back(option);
  }
  succeed(command);
  if (built != file)
    fs::copy_file(target().library(built), target().library(file),
                  fs::copy_options::overwrite_existing);
  return file;
}

Words no_libraries() {
  Words settings;
  for (std::string api : words_of(config::apis)) {
    for (char& letter : api) letter = static_cast<char>(std::toupper(letter));
    settings.push_back("GPUSHIM_" + api + "_PATH=/nowhere");
  }
  return settings;
}

}  // namespace gpushim::test
