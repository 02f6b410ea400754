// Everything that `gpushim info` finds out about one API.
#pragma once

#include "copies.hpp"
#include "probe.hpp"

namespace gpushim::tool {

struct Diagnosis {
  LibraryFacts library;
  DeviceFacts devices;
  std::vector<Copy> other_copies;
  Problems problems;
};

// The name is an API's or a binding's. The limit is for each process that this starts.
Diagnosis diagnose(const std::string& name, std::chrono::seconds limit);

}  // namespace gpushim::tool
