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
  std::vector<std::string>
      apis;  // Those named, which may be bindings, or all; the required ones are always among them.
  std::vector<std::string> required;
  std::chrono::seconds timeout{120};
  bool json = false;
  bool trace = false;
};

// The words after the command's name. Throws UsageError.
Options parse_options(const std::vector<std::string>& words);

}  // namespace gpushim::tool
