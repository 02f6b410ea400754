// The platform that a test's programs are built for: this machine's, or the one that
// GPUSHIM_TEST_TARGET names. Tests spell paths and libraries as Linux does, and this translates.
#pragma once

#include "support/process.hpp"

namespace gpushim::test {

struct Target {
  std::string name;  // "", "aarch64", "musl" or "windows".
  std::string cc;
  std::string cxx;
  std::string nm;
  fs::path programs;
  fs::path archives;

  [[nodiscard]] bool is_native() const { return name.empty(); }
  [[nodiscard]] bool is_musl() const { return name == "musl"; }
  [[nodiscard]] bool is_windows() const { return name == "windows"; }

  // The file that stands for this library or program on the target.
  [[nodiscard]] std::string library(const fs::path& file) const;
  [[nodiscard]] std::string program(const fs::path& file) const;

  // Options for linking a program, and for a library with this soname.
  [[nodiscard]] Words program_options(const fs::path& file) const;
  [[nodiscard]] Words library_options(const fs::path& file) const;

  // These work as in process.hpp, but run the program under qemu or Wine if the target needs that.
  [[nodiscard]] Result run(const Words& command, const Words& environment = {},
                           const fs::path& folder = ".") const;
  std::string succeed(const Words& command, const Words& environment = {}) const;
};

// Skips if the target's tools are not installed.
const Target& target();

}  // namespace gpushim::test
