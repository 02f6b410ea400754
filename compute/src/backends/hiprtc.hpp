// HIP's compiler.
#pragma once

#include <optional>
#include <string>
#include <utility>

#include "../driver.hpp"

namespace gpushim::compute::detail {

// Returns nothing if hipRTC is not installed.
std::optional<std::pair<int, int>> hiprtc_version();

// Covers COMGR too, which holds the compiler itself and is updated separately.
std::string hiprtc_identity();

std::vector<fs::path> hiprtc_toolkit_folders();

Compiled compile_with_hiprtc(const Device& device, const std::string& architecture,
                             const Source& source);

}  // namespace gpushim::compute::detail
