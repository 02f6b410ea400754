// The command line.
#pragma once

#include <chrono>
#include <stdexcept>
#include <string>
#include <vector>

namespace gpushim::tool {

struct UsageError : std::runtime_error {
  using std::runtime_error::runtime_error;
};

struct Options {
  // The APIs and bindings that were named, or else the first seven. It includes the required ones.
  std::vector<std::string> apis;
  std::vector<std::string> required;
  std::chrono::seconds timeout{120};
  bool json = false;
  bool trace = false;
  bool verbose = false;
};

// Parses the words that follow the command's name. Throws UsageError.
Options parse_options(const std::vector<std::string>& words);

}  // namespace gpushim::tool
