// The copies of a library on this machine that are not in use.
#pragma once

#include "probe.hpp"

namespace gpushim::tool {

struct Copy {
  std::string path;      // As the search would spell it.
  std::string variable;  // The environment variable to set to that path.
  LibraryFacts library;
  DeviceFacts devices;
};

struct Copies {
  std::vector<Copy> usable;
  std::vector<Copy> fatal;  // Loading one of these crashes or hangs.
};

// Tries each copy with this binding, and then with the API's other bindings.
Copies find_other_copies(const Backend& backend, const std::string& file_in_use,
                         std::chrono::seconds limit);

}  // namespace gpushim::tool
