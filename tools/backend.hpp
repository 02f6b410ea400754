// What the commands can do with each binding. A file of backends/ is compiled once for each binding
// of its API. Its functions run in a process of their own, so they free nothing.
#pragma once

#include <gpushim/loader.h>

#include <stdexcept>
#include <string>
#include <vector>

namespace gpushim::tool {

// Thrown when the library is there, but not something else that the check needs.
struct NotInstalled : std::runtime_error {
  using std::runtime_error::runtime_error;
};

// The device that ran the kernel; or none, and then the target that it was compiled for.
struct Checked {
  std::string device;
  std::string target;
};

struct Operations {
  Checked (*check)() = nullptr;
  std::vector<std::string> (*devices)() = nullptr;

  // The halves that other APIs' checks borrow. The kernel is add(a, b, sum, count).
  std::string (*compile)(const std::string& target) = nullptr;
  std::string (*target)() = nullptr;  // The first device's architecture, or a common one.
  Checked (*launch)(const std::string& code) = nullptr;  // On the first device, if there is one.
};

#ifdef GPUSHIM_TOOL_OPERATIONS
Operations GPUSHIM_TOOL_OPERATIONS();
#endif

struct Backend {
  const char* api;
  const char* binding;
  bool is_default;
  gpushim_library* (*library)();
  const char* symbols;  // Each ends with NUL, and an empty one ends them.
  Operations (*operations)();
};

const std::vector<Backend>& backends();

// The APIs, in the order of their rows, and then the bindings.
std::vector<std::string> api_names();
std::vector<std::string> binding_names();

// For a binding's name, that one. For an API's, its default, unless the library that is installed
// needs another. It loads libraries.
const Backend& backend_for(const std::string& name);

// Compiles with one API and launches with another.
Checked compile_and_launch(const Operations& compiler, const Operations& launcher);

// The operations of an API that a check needs in order to compile. Throws NotInstalled.
Operations compiler_for(const std::string& api);

}  // namespace gpushim::tool
