// Folds a launch that is past the device's grid or has more than three dimensions. The groups are
// numbered along one dimension and run in as many native launches as needed, and the kernel works
// out its ids from a Grid.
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
  std::uint64_t first_group = 0;  // Where this native launch starts in a folded one.
  Sizes<std::uint16_t> local{1, 1, 1, 1, 1, 1, 1, 1};
  std::uint32_t folded_items = 0;  // The items in a group, or 0 if the launch is not folded.
  std::uint32_t rank = 0;
};

// The first argument of a portable kernel that cannot fold. OpenCL's holds only the global size,
// because PoCL is slow to pass more.
using OpenClPlainGrid = std::array<std::uint32_t, 4>;

// Only CUDA has launches of more than 2^32 items, and only along x.
struct alignas(8) PlainGrid {
  std::uint64_t x;
  std::uint32_t y;
  std::uint32_t z;
  std::uint32_t rank;
};

// Returns the grid of a launch that does not fit one Range. Throws if the kernel cannot run with
// those sizes.
Grid folded_grid(const Function& function, const Device& device, const Shape& global,
                 const Shape& local);

Grid unfolded_grid(const Shape& global, const Range& range);

// Makes as many native launches as needed. Element 0 of `arguments` must point to `grid`, which
// changes between launches.
void launch_folded(Driver& driver, const NativeQueue& queue, const Function& function, Grid& grid,
                   const Arguments& arguments);

}  // namespace gpushim::compute::detail
