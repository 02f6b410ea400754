#include "grid.hpp"

#include <algorithm>
#include <limits>

#include "failure.hpp"
#include "range.hpp"

namespace gpushim::compute::detail {
namespace {

static_assert(sizeof(Grid) == 96, "the prelude declares this layout too");

std::size_t group_size(const Grid& grid) {
  std::size_t items = 1;
  for (const std::uint16_t size : grid.local) items *= size;
  return items;
}

// Returns the smallest native group with at least that many items, or one of rank 0 if none fits.
Range native_group(std::size_t items, const Function& function, const Device::Limits& limits) {
  const auto limit = [&](std::size_t axis) {
    return static_cast<std::size_t>(
        std::min<std::uint64_t>({limits.group_shape[axis], limits.items, items}));
  };
  Range best;
  std::size_t smallest = function.max_group_size + 1;
  for (std::size_t x = limit(0); x != 0 && smallest != items; --x) {
    for (std::size_t y = std::min(limit(1), ((items - 1) / x) + 1); y != 0; --y) {
      const std::size_t z = ((items - 1) / (x * y)) + 1;
      if (z > limit(2) || x * y * z >= smallest) continue;
      smallest = x * y * z;
      best = {z > 1 ? 3U : y > 1 ? 2U : 1U, {1, 1, 1}, {x, y, z}, {x, y, z}};
    }
  }
  return best;
}

}  // namespace

Grid folded_grid(const Function& function, const Device& device, const Shape& global,
                 const Shape& local) {
  if (global.rank() == 0) throw_misuse({"a global size needs at least one dimension"});
  expect_local_size(function, device, global, local);
  const Shape& fixed = local.rank() != 0 ? local : function.required_group;
  const Device::Limits& limits = device.limits;
  Grid grid;
  grid.rank = static_cast<std::uint32_t>(std::max(global.rank(), fixed.rank()));
  const auto max_group_size =
      static_cast<std::size_t>(std::min<std::uint64_t>(limits.group_shape[0], limits.items));
  std::size_t group_budget = std::min(function.default_group_size, max_group_size);
  for (std::size_t axis = 0; axis < grid.rank; ++axis) {
    const std::size_t size = global[axis];
    const std::size_t local_size =
        fixed.rank() != 0
            ? fixed[axis]
            : choose_local_size(function, std::max<std::size_t>(size, 1), group_budget);
    if (size > std::numeric_limits<std::uint64_t>::max() - local_size) {
      throw_misuse({"the global size ", global, " is too large to round up to the local size"});
    }
    if (!function.is_portable && size % local_size != 0) {
      throw_misuse({"the global size ", global,
                    " is not a multiple of the local size, and kernel \"", function.name,
                    "\" is not a GC_KERNEL"});
    }
    grid.size[axis] = size;
    grid.local[axis] = static_cast<std::uint16_t>(local_size);
    group_budget /= local_size;
  }
  if (global.count() == 0) return grid;
  if (!function.is_portable || function.required_group.rank() != 0) {
    throw_misuse({"the global size ", global, " or its local size is past the limits of ", device,
                  ", and kernel \"", function.name, "\" ",
                  function.is_portable ? "requires a local size" : "is not a GC_KERNEL"});
  }
  grid.folded_items = static_cast<std::uint32_t>(group_size(grid));
  return grid;
}

Grid unfolded_grid(const Shape& global, const Range& range) {
  Grid grid;
  grid.rank = static_cast<std::uint32_t>(range.rank);
  for (std::size_t axis = 0; axis < range.rank; ++axis) {
    grid.size[axis] = global[axis];
    grid.local[axis] = static_cast<std::uint16_t>(range.local[axis]);
  }
  return grid;
}

void launch_folded(Driver& driver, const NativeQueue& queue, const Function& function, Grid& grid,
                   const Arguments& arguments) {
  const Device::Limits& limits = driver.devices[queue.device_index].limits;
  Range range = native_group(grid.folded_items, function, limits);
  // Surplus items repeat the ids of others, and would overwrite what those put in local memory.
  const bool has_surplus = range.local[0] * range.local[1] * range.local[2] != grid.folded_items;
  if (range.rank == 0 || (has_surplus && function.local_memory + arguments.local_memory != 0)) {
    const auto& [x, y, z] = limits.group_shape;
    throw_misuse({"no group within the ", Shape(x, y, z), " of ",
                  driver.devices[queue.device_index], " has exactly the ", grid.folded_items,
                  " items of this launch of kernel \"", function.name, "\"",
                  range.rank != 0 ? ", which uses local memory" : ""});
  }
  const std::uint64_t max_groups = std::min(limits.groups[0], limits.items / range.local[0]);
  std::uint64_t groups_left = 1;
  for (std::size_t dimension = 0; dimension < grid.rank; ++dimension) {
    groups_left *= ((grid.size[dimension] - 1) / grid.local[dimension]) + 1;
  }
  while (groups_left != 0) {
    const std::uint64_t count = std::min(groups_left, max_groups);
    range.groups[0] = static_cast<std::size_t>(count);
    range.items[0] = range.groups[0] * range.local[0];
    driver.launch(queue, function, range, arguments);
    grid.first_group += count;
    groups_left -= count;
  }
}

}  // namespace gpushim::compute::detail
