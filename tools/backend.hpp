// What the commands can do with each binding.
//
// An API's smoke check is the optional file backends/API.cpp. It is compiled once for each binding
// of the API, and defines GPUSHIM_TOOL_OPERATIONS(). Its functions run in a short-lived child
// process, so they need not free anything. What needs no binding can go in backends/shared/.
#pragma once

#include <gpushim/loader.h>

#include <chrono>
#include <functional>
#include <stdexcept>
#include <string>
#include <utility>
#include <vector>

#include "problem.hpp"

namespace gpushim::tool {

// Thrown when the library is installed, but something else that the check needs is not.
struct NotInstalled : std::runtime_error {
  explicit NotInstalled(const std::string& message) : NotInstalled(message, message) {}
  NotInstalled(const std::string& message, std::string shorter)
      : std::runtime_error(message), brief(std::move(shorter)) {}

  std::string brief;  // What is printed without --verbose.
};

struct LibraryFacts;

// A library that loads, and what `gpushim info` knows of it.
struct Examination {
  const LibraryFacts& library;
  bool has_device;
  std::chrono::seconds limit;  // For each child process.
};

struct Checked {
  std::vector<std::string> devices;  // The names of those that did the work. A name may be empty.
  std::string target;  // With no device, the architecture that the kernel was compiled for, if any.
  std::string reason{};  // Why no device did the work, and what the check did instead.
};

// What a check returns if it found no device, and made only the calls that `done` describes.
inline Checked no_device(const std::string& done) { return {{}, "", "no device; " + done}; }

// An API leaves null the operations that it does not have.
struct Operations {
  std::function<Checked()> check;
  std::vector<std::string> (*devices)() = nullptr;

  // One API's check may compile or launch through another API. The kernel is add(a, b, sum, count).
  std::string (*compile)(const std::string& target) = nullptr;
  std::string (*target)() = nullptr;  // The first device's architecture, or a common one.
  Checked (*launch)(const std::string& code) = nullptr;  // On the first device, if there is one.

  // The rest is for `gpushim info`. This one runs after devices() has found none or has thrown,
  // and gives the driver's own answer first.
  Problems (*why_no_device)() = nullptr;
  std::vector<std::string> hiding_variables{};  // The variables that can hide every device.
  // Looks for other problems. Unlike the others it runs in the command's own process, so it must
  // leave every call of a library to a child.
  Problems (*examine)(const Examination& subject) = nullptr;

  // The first device's memory, for backends/shared/gpu.hpp. A download waits for the null stream.
  void* (*upload)(const void* from, std::size_t bytes) = nullptr;
  void (*download)(void* to, const void* from, std::size_t bytes) = nullptr;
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

// Both lists are in the order of the rows that the commands print.
std::vector<std::string> api_names();
std::vector<std::string> binding_names();

// The name is a binding's or an API's. An API gets its default binding.
const Backend& backend_named(const std::string& name);

// The same, unless the installed library needs another major. Finding that out loads the library.
const Backend& backend_for(const std::string& name);

// Compiles with one API and launches with another.
Checked compile_and_launch(const Operations& compiler, const Operations& launcher);

// The operations of an API that has no smoke check.
Operations no_operations();

// The operations of an API that only compiles. Its check launches through the API `launcher`.
Operations compiler_operations(std::string (*compile)(const std::string& target),
                               const std::string& launcher);

// The operations of the API that a check compiles with. Throws NotInstalled if it has no library.
Operations compiler_for(const std::string& api);

}  // namespace gpushim::tool
