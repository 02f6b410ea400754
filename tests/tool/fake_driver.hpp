// Builds fake_driver.c.
#pragma once

#include "support/config.hpp"
#include "support/process.hpp"

namespace gpushim::test {

// Its soname is the file's name. Returns the path.
inline std::string fake_driver(const fs::path& file, const Words& options = {}) {
  fs::create_directories(file.parent_path());
  succeed(Words{"gcc", "-shared", "-fPIC", config::source / "tests/tool/fake_driver.c", "-o", file,
                "-Wl,-soname," + file.filename().string()} +
          options);
  return file;
}

inline const std::string without_device = "-DSTATUS=100";
inline const std::string mismatched_with_kernel = "-DSTATUS=803";

}  // namespace gpushim::test
