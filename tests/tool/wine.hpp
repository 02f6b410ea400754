// Runs the Windows build of the gpushim command. Unlike Target::run, this translates nothing.
#pragma once

#include <algorithm>

#include "support/config.hpp"
#include "support/needs.hpp"
#include "support/target.hpp"

namespace gpushim::test {

// No single ANSI code page has all of these letters.
inline const std::string outside_ascii = "Zo\xC3\xAB \xE6\x97\xA5\xE6\x9C\xAC \xD0\xB6";

// How a program under Wine spells a path of this machine.
inline std::string in_wine(std::string path) {
  std::ranges::replace(path, '/', '\\');
  return "Z:" + path;
}

inline Result wine(const Words& command, const Words& environment = {},
                   const fs::path& folder = ".") {
  return run(
      Words{config::source / "tests/support/with-wine", config::build / "cross/wine", "run"} +
          command,
      environment, folder);
}

inline std::string windows_tool() {
  const fs::path tool = target().programs / "gpushim.exe";
  if (!fs::exists(tool)) missing("the build for Windows has no gpushim command");
  return tool;
}

// MinGW's linker takes no name outside ASCII, so this links elsewhere. Returns in_wine(file).
inline std::string build_for_windows(const fs::path& file, const Words& options) {
  const Scratch plain;
  const std::string built = plain / file.filename();
  succeed(Words{target().cc, "-s", "-o", built} + options);
  fs::create_directories(file.parent_path());
  fs::copy_file(built, file);
  return in_wine(file);
}

}  // namespace gpushim::test
