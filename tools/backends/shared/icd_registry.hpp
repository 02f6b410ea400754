// Which OpenCL drivers an ICD loader will open, and how. posix/ and windows/ each implement this.
#pragma once

#include "backend.hpp"

namespace gpushim::tool {

struct IcdDriver {
  std::string library;
  std::string registered_by;  // An .icd file, a key of the registry or an environment variable.
  std::string removable = registered_by;  // What to remove to be rid of it. It may be empty.
};

struct IcdRegistry {
  std::vector<IcdDriver> drivers;
  Problems problems;
  bool binds_lazily = false;  // The loader opens a driver with RTLD_LAZY.
};

// It loads nothing. Empty if that library is a driver itself, and not an ICD loader.
IcdRegistry read_icd_registry(const Examination& loader);

// The rest runs a driver's code, so call it in a child process.

struct OpenDriver {
  std::string error;      // Why the library does not load.
  void* entry = nullptr;  // Its clGetExtensionFunctionAddress, if it has one.
};

OpenDriver open_icd_driver(const std::string& library, bool binds_lazily);

// Whether that driver alone has a device. Throws if it cannot list them.
bool has_icd_device(const OpenDriver& driver, const Backend& loader);

}  // namespace gpushim::tool
