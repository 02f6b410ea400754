// Finding things in an SDK, whatever its layout.
#pragma once

#include <filesystem>

#include "scan/findings.hpp"

namespace gpushim::gen {

struct Version {
  int major = 0;
  int minor = 0;

  auto operator<=>(const Version&) const = default;
};

// The nearest folder under the SDK from which the spec's headers can be included.
std::filesystem::path find_include_folder(const Spec& spec, const std::filesystem::path& sdk);

Version find_version(const Spec& spec, const std::filesystem::path& sdk,
                     const std::filesystem::path& include_folder, const Findings& findings);

}  // namespace gpushim::gen
