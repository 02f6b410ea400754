// CUDA's compiler.
#pragma once

#include <optional>
#include <string>
#include <utility>

#include "../driver.hpp"

namespace gpushim::compute::detail {

// Returns nothing if NVRTC is not installed.
std::optional<std::pair<int, int>> nvrtc_version();

std::string nvrtc_identity();
std::vector<fs::path> nvrtc_toolkit_folders();

Compiled compile_with_nvrtc(const Device& device, const Source& source);

}  // namespace gpushim::compute::detail
