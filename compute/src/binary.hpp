// Checks compiled code before a driver sees it. CUDA and HIP are not told its size, and would read
// past the end of a file that was cut short.
#pragma once

#include <gpushim/compute.hpp>

#include <string>
#include <string_view>

namespace gpushim::compute::detail {

bool is_spirv(std::string_view code);

// Returns the code to load. Throws if it is incomplete, or of a kind that the back end cannot take.
std::string checked_binary(const Device& device, const std::string& name, std::string_view code);

}  // namespace gpushim::compute::detail
