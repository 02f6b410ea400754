// A library of the user's own, in a scratch folder, and what `gpushim-gen bind` makes of it.
#pragma once

#include "support/subject.hpp"

namespace gpushim::test {

class Bound {
 public:
  // Writes include/lib.h. The binding is called mine, and loads libmine.so.1.
  explicit Bound(const std::string& text);

  [[nodiscard]] Result bind(const Words& options = {}) const;

  // Each requires bind() to succeed.
  [[nodiscard]] Subject subject(const Words& options = {}) const;
  [[nodiscard]] Words functions(const Words& options = {}) const;

  // Both compile for the target. The library comes from C source, and the program from C or C++.
  Words build_library(const std::string& source);
  std::string build_program(const std::string& file, const std::string& source);

  Scratch scratch;
  const std::string header = scratch / "include/lib.h";
  const std::string out = scratch / "out";
};

// Binds with these arguments into the scratch folder.
Subject bind_subject(const Words& arguments, const fs::path& include_folder,
                     const Scratch& scratch);

// Requires the binding's sources to compile with no warning, with either kind of shim.
void check_sources_compile(const Subject& subject, const std::string& family);

}  // namespace gpushim::test
