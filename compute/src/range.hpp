// Fits the sizes that a user asks for into one native launch.
#pragma once

#include <optional>

#include "driver.hpp"

namespace gpushim::compute::detail {

// Throws if the kernel cannot run with that local size. A local size of rank 0 always passes.
void expect_local_size(const Function& function, const Device& device, const Shape& global,
                       const Shape& local);

// Chooses a group's size along one dimension, for a launch that has no fixed local size.
std::size_t choose_local_size(const Function& function, std::size_t global_size, std::size_t limit);

// Returns nothing if the launch is empty, does not fit one native launch, or has an invalid global
// size. folded_grid() tells those cases apart.
std::optional<Range> fit_range(const Function& function, const Device& device, const Shape& global,
                               const Shape& local);

}  // namespace gpushim::compute::detail
