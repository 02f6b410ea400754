// Fits the sizes that a user asks for into one native launch. It is inline, as each launch runs it.
#pragma once

#include <algorithm>

#include "driver.hpp"
#include "hints.hpp"

namespace gpushim::compute::detail {

// Throws the reason why the kernel cannot have that local size.
[[noreturn]] GPUSHIM_RARE void refuse_local(const Function& function, const Device& device,
                                            const Shape& global, const Shape& local);

inline void expect_local(const Function& function, const Device& device, const Shape& global,
                         const Shape& local) {
  if (local.rank() == 0) return;
  const Shape& required = function.required_group;
  const bool is_as_required =
      required.rank() == 0 || (local.count() == required.count() && local[0] == required[0] &&
                               local[1] == required[1] && local[2] == required[2]);
  if (local.rank() != global.rank() || local.count() == 0 ||
      local.count() > function.max_group_size || !is_as_required) {
    refuse_local(function, device, global, local);
  }
}

// The items of a group along one dimension, where no local size is fixed.
inline std::size_t choose_side(const Function& function, std::size_t size, std::size_t most) {
  std::size_t side = std::min(size, most);
  // A native kernel has no way to know that an item is past the end.
  while (!function.is_portable && size % side != 0) --side;
  return side;
}

// False if the launch is empty, is too much for one, or has a global size that is wrong.
inline bool fit(Range& range, const Function& function, const Device& device, const Shape& global,
                const Shape& local) {
  expect_local(function, device, global, local);
  const Shape& fixed = local.rank() != 0 ? local : function.required_group;
  const std::size_t rank = range.rank = std::max(global.rank(), fixed.rank());
  if (global.rank() == 0 || rank > range.groups.size() || global.count() == 0) return false;
  const Device::Limits& limits = device.limits;
  std::size_t room = function.usual_group_size;
  for (std::size_t axis = 0;;) {
    const std::size_t size = global[axis];
    const std::size_t widest = limits.group_shape[axis];
    const std::size_t side =
        fixed.rank() != 0 ? fixed[axis] : choose_side(function, size, std::min(room, widest));
    const std::size_t groups = ((size - 1) / side) + 1;
    const std::size_t items = groups * side;
    if (side > widest || groups > limits.groups[axis] || items > limits.items) return false;
    if (items != size && (!function.is_portable || items < size)) return false;
    range.groups[axis] = groups;
    range.local[axis] = side;
    range.items[axis] = items;
    if (++axis == rank) return true;
    room /= side;
  }
}

}  // namespace gpushim::compute::detail
