// Finding things in an SDK, whatever its layout.
#pragma once

#include <filesystem>

#include "scan/findings.hpp"

namespace gpushim::gen {

// The nearest folder under the SDK from which the spec's headers can be included.
std::filesystem::path find_include_folder(const Spec& spec, const std::filesystem::path& sdk);

// Takes the optional headers that the SDK lacks out of the spec. Any other is an error.
std::vector<Omission> drop_absent_headers(Spec& spec, const IncludePath& path);

Version find_version(const Spec& spec, const std::filesystem::path& sdk,
                     const std::filesystem::path& include_folder, const Findings& findings);

}  // namespace gpushim::gen
