// Which OpenCL drivers an ICD loader will open. It loads nothing.
#pragma once

#include "problem.hpp"

namespace gpushim::tool {

struct IcdDriver {
  std::string library;
  std::string registered_by;  // An .icd file or an environment variable.
};

struct IcdRegistry {
  std::vector<IcdDriver> drivers;
  Problems problems;
  bool binds_lazily = false;  // The loader opens a driver with RTLD_LAZY.
};

// Empty if that library is a driver itself, and not an ICD loader.
IcdRegistry read_icd_registry(const std::string& loader_file);

}  // namespace gpushim::tool
