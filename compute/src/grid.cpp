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

}  // namespace

Grid folded_grid(const Function& function, const Device& device, const Shape& global,
                 const Shape& local) {
  if (global.rank() == 0) throw_misuse({"a global size needs at least one dimension"});
  expect_local_size(function, device, global, local);
  const Shape& fixed = local.rank() != 0 ? local : function.required_group;
  const Device::Limits& limits = device.limits;
  Grid grid;
  grid.rank = static_cast<std::uint32_t>(std::max(global.rank(), fixed.rank()));
  grid.is_folded = 1;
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
  if (group_size(grid) > max_group_size) {
    throw_misuse({"a launch that is past the limits of ", device, " can have ", max_group_size,
                  " items in a group, not ", group_size(grid)});
  }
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
  const std::size_t items = group_size(grid);
  const std::uint64_t max_groups = std::min(limits.groups[0], limits.items / items);
  std::uint64_t groups_left = 1;
  for (std::size_t dimension = 0; dimension < grid.rank; ++dimension) {
    groups_left *= ((grid.size[dimension] - 1) / grid.local[dimension]) + 1;
  }
  while (groups_left != 0) {
    const std::uint64_t count = std::min(groups_left, max_groups);
    const auto groups = static_cast<std::size_t>(count);
    driver.launch(queue, function, {1, {groups, 1, 1}, {items, 1, 1}, {groups * items, 1, 1}},
                  arguments);
    grid.first_group += count;
    groups_left -= count;
  }
}

}  // namespace gpushim::compute::detail
