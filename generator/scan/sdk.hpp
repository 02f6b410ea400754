// Finding things in an SDK, whatever its layout.
#pragma once

#include <filesystem>

#include "scan/findings.hpp"

namespace gpushim::gen {

// Removes from the spec the optional headers that the SDK lacks. Throws if it lacks another.
std::vector<Omission> drop_absent_headers(Spec& spec, const IncludePath& path);

Version find_version(const Spec& spec, const std::filesystem::path& sdk,
                     const std::filesystem::path& include_folder, const Findings& findings);

}  // namespace gpushim::gen
