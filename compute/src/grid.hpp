// Turns the sizes that a user asks for into launches that the device can make.
#pragma once

#include <array>
#include <cstdint>

#include "driver.hpp"

namespace gpushim::compute::detail {

// The first argument of a portable kernel that can fold. The prelude's gc_grid_t has the same
// layout.
struct Grid {
  template <typename Number>
  using Sizes = std::array<Number, Shape::max_rank>;

  static constexpr std::size_t largest_group = 32768;

  Sizes<std::uint64_t> size{1, 1, 1, 1, 1, 1, 1, 1};
  std::uint64_t first_group = 0;  // Of this native launch, when it is folded.
  Sizes<std::uint16_t> local{1, 1, 1, 1, 1, 1, 1, 1};
  std::uint32_t is_folded = 0;  // Whether the native ids count all dimensions as one.
  std::uint32_t rank = 0;
};

// The first argument of one that cannot fold: the global size. PoCL is slow to pass a larger one.
using PlainGrid = std::array<std::uint32_t, 4>;

// For a launch that does not fit one Range. Throws if the function cannot run with those sizes.
Grid folded_grid(const Function& function, const Device& device, const Shape& global,
                 const Shape& local);

Grid unfolded_grid(const Shape& global, const Range& range);

// As many native launches as it takes. The arguments point to the grid.
void launch_folded(Driver& driver, const DeviceHandle& queue, const Function& function, Grid& grid,
                   const Arguments& arguments);

}  // namespace gpushim::compute::detail
