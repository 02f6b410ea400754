#include "grid.hpp"

#include <algorithm>
#include <limits>

#include "failure.hpp"

namespace gpushim::compute::detail {
namespace {

static_assert(sizeof(Grid) == 96, "the prelude declares this layout too");

constexpr std::size_t native_rank = 3;

// A multiple of every vendor's warp, and small enough to fill their cores.
constexpr std::size_t usual_group = 256;

void take_local(Grid& grid, const Function& function, const Device& device, const Shape& global,
                const Shape& local) {
  if (local.rank() != global.rank()) {
    misuse({"the local size ", local, " and the global size ", global,
            " differ in their number of dimensions"});
  }
  if (local.count() == 0) misuse({"the local size ", local, " is empty"});
  if (local.count() > function.max_group_size) {
    misuse({"the local size ", local, " is more than the ", function.max_group_size,
            " items that kernel \"", function.name, "\" can have in a group on ", device});
  }
  for (std::size_t dimension = 0; dimension < grid.rank; ++dimension) {
    grid.local[dimension] = static_cast<std::uint16_t>(local[dimension]);
  }
}

void take_required_local(Grid& grid, const Function& function, const Shape& local) {
  const Shape& required = function.required_group;
  for (std::size_t dimension = 0; dimension < native_rank; ++dimension) {
    if (local.rank() != 0 && local[dimension] != required[dimension]) {
      misuse(
          {"kernel \"", function.name, "\" requires the local size ", required, ", not ", local});
    }
    grid.local[dimension] = static_cast<std::uint16_t>(required[dimension]);
    if (required[dimension] > 1 && dimension >= grid.rank) {
      grid.rank = static_cast<std::uint32_t>(dimension + 1);
    }
  }
}

void choose_local(Grid& grid, const Function& function, const Device& device, const Shape& global) {
  std::size_t room = std::min(usual_group, function.max_group_size);
  for (std::size_t dimension = 0; dimension < grid.rank; ++dimension) {
    std::size_t size = std::clamp<std::size_t>(global[dimension], 1, room);
    if (dimension < native_rank) size = std::min(size, device.limits.group_shape[dimension]);
    // A native kernel has no way to know that an item is past the end.
    while (!function.is_portable && global[dimension] % size != 0) --size;
    grid.local[dimension] = static_cast<std::uint16_t>(size);
    if (dimension + 1 < grid.rank) room /= size;
  }
}

std::size_t group_size(const Grid& grid) {
  std::size_t items = 1;
  for (const std::uint16_t size : grid.local) items *= size;
  return items;
}

void fold(Grid& grid, const Function& function, const Device& device, const Shape& global) {
  if (!function.is_portable || function.required_group.rank() != 0) {
    misuse({"the global size ", global, " or its local size is past the limits of ", device,
            ", and kernel \"", function.name, "\" ",
            function.is_portable ? "requires a local size" : "is not a GC_KERNEL"});
  }
  const std::uint64_t most =
      std::min<std::uint64_t>(device.limits.group_shape[0], device.limits.items);
  if (group_size(grid) > most) {
    misuse({"a launch that is past the limits of ", device, " can have ", most,
            " items in a group, not ", group_size(grid)});
  }
  grid.is_folded = 1;
}

}  // namespace

Plan plan_launch(const Function& function, const Device& device, const Shape& global,
                 const Shape& local) {
  if (global.rank() == 0) misuse({"a global size needs at least one dimension"});
  Plan plan;
  Grid& grid = plan.grid;
  grid.rank = static_cast<std::uint32_t>(global.rank());
  if (local.rank() != 0) take_local(grid, function, device, global, local);
  if (function.required_group.rank() != 0) {
    take_required_local(grid, function, local);
  } else if (local.rank() == 0) {
    choose_local(grid, function, device, global);
  }
  const Device::Limits& limits = device.limits;
  bool fits = grid.rank <= native_rank;
  plan.range.rank = grid.rank;
  for (std::size_t dimension = 0; dimension < grid.rank; ++dimension) {
    const std::uint64_t size = grid.size[dimension] = global[dimension];
    const std::size_t group = grid.local[dimension];
    if (size > std::numeric_limits<std::uint64_t>::max() - group) {
      misuse({"the global size ", global, " is too large to round up to the local size"});
    }
    const std::uint64_t groups = (size + group - 1) / group;
    if (!function.is_portable && groups * group != size) {
      misuse({"the global size ", global, " is not a multiple of the local size, and kernel \"",
              function.name, "\" is not a GC_KERNEL"});
    }
    fits = fits && group <= limits.group_shape[dimension] && groups <= limits.groups[dimension] &&
           groups * group <= limits.items;
    if (!fits) continue;
    plan.range.groups[dimension] = static_cast<std::size_t>(groups);
    plan.range.local[dimension] = group;
  }
  if (!fits && global.count() != 0) fold(grid, function, device, global);
  return plan;
}

void launch_folded(Driver& driver, const OnDevice& queue, const Function& function, Grid& grid,
                   const Arguments& arguments) {
  const Device::Limits& limits = driver.devices[queue.seat].limits;
  const std::size_t items = group_size(grid);
  const std::uint64_t most = std::min(limits.groups[0], limits.items / items);
  std::uint64_t left = 1;
  for (std::size_t dimension = 0; dimension < grid.rank; ++dimension) {
    left *= ((grid.size[dimension] - 1) / grid.local[dimension]) + 1;
  }
  while (left != 0) {
    const std::uint64_t count = std::min(left, most);
    driver.launch(queue, function, {1, {static_cast<std::size_t>(count), 1, 1}, {items, 1, 1}},
                  arguments);
    grid.first_group += count;
    left -= count;
  }
}

}  // namespace gpushim::compute::detail
