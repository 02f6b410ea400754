// A copy of the consumer projects, outside the source tree, in a folder with a space in its name.
#pragma once

#include "support/process.hpp"

namespace gpushim::test {

class Consumer {
 public:
  // The folder of tests/ whose projects/ it copies.
  explicit Consumer(const std::string& area = "embed");

  // CMake can find no package, header or library except those that the options name.
  [[nodiscard]] Result configure(const std::string& project, const Words& options) const;

  // Configures and builds the project, and returns the build's output.
  std::string build(const std::string& project, const Words& options = {}) const;

  [[nodiscard]] std::string source(const std::string& project) const;
  [[nodiscard]] std::string built(const std::string& file) const {
    return scratch / ("build/" + file);
  }

  // Installs this build, moves the installation to another folder, and returns that prefix.
  [[nodiscard]] std::string install() const;

  // Requires a program of projects/main.c or main.cpp to run with a fake driver and with none.
  void check_runs(const std::string& program) const;

  Scratch scratch;
};

}  // namespace gpushim::test
