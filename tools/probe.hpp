// Questions to a library. Each is asked in a process of its own, so the caller never loads one.
#pragma once

#include <chrono>
#include <string>
#include <utility>
#include <vector>

#include "backend.hpp"

namespace gpushim::tool {

struct LibraryFacts {
  const Backend* backend = nullptr;  // Null if loading crashed or hung.
  gpushim_cause status = GPUSHIM_NOT_TRIED;
  std::string file;
  std::string found_by;
  gpushim_version_number version{};
  int functions = 0;
  int functions_in_binding = 0;
  std::vector<std::pair<std::string, std::string>> rejected;
  std::string message;
  std::string brief_message;

  [[nodiscard]] bool loaded() const { return status == GPUSHIM_OK; }
};

struct DeviceFacts {
  std::vector<std::string> names;
  std::string message;  // Why listing them failed.
  Problems problems;    // Why there is none.
  bool answered = true;
};

// What a program that links this API or binding would load.
LibraryFacts probe_library(const std::string& name, std::chrono::seconds limit);
DeviceFacts probe_devices(const Backend& backend, std::chrono::seconds limit);

// The same for one file, whatever the search would find.
LibraryFacts probe_file(const Backend& backend, const std::string& path,
                        std::chrono::seconds limit);
DeviceFacts probe_devices_of_file(const Backend& backend, const std::string& path,
                                  std::chrono::seconds limit);

// Whether there is a device once these environment variables are unset.
bool has_device_without(const Backend& backend, const std::vector<std::string>& variables,
                        std::chrono::seconds limit);

// The library of another API that a program gets after it has loaded `first`.
LibraryFacts probe_partner(const LibraryFacts& first, const std::string& api,
                           std::chrono::seconds limit);

}  // namespace gpushim::tool
