// Fits the sizes that a user asks for into one native launch. It is inline, as each launch runs it.
#pragma once

#include <algorithm>

#include "driver.hpp"
#include "hints.hpp"

namespace gpushim::compute::detail {

// The local size that the user gives or the kernel requires, with no dimension if neither does.
// Throws if the kernel cannot have it.
GPUSHIM_APART const Shape& fixed_local(const Function& function, const Device& device,
                                       const Shape& global, const Shape& local);

// The most items in a group that we choose.
inline std::size_t usual_group(const Function& function) {
  // A multiple of every vendor's warp, and small enough to fill their cores.
  return std::min<std::size_t>(256, function.max_group_size);
}

inline std::size_t choose_side(const Function& function, std::size_t size, std::size_t most) {
  std::size_t side = std::min(size, most);
  // A native kernel has no way to know that an item is past the end.
  while (!function.is_portable && size % side != 0) --side;
  return side;
}

template <std::size_t Rank>
bool fit_axes(Range& range, const Function& function, const Device::Limits& limits,
              const Shape& global, const Shape& fixed) {
  std::size_t room = usual_group(function);
  range.rank = Rank;
  for (std::size_t axis = 0; axis < Rank; ++axis) {
    const std::size_t size = global[axis];
    const std::size_t widest = limits.group_shape[axis];
    const std::size_t side =
        fixed.rank() != 0 ? fixed[axis] : choose_side(function, size, std::min(room, widest));
    const std::size_t groups = ((size - 1) / side) + 1;
    const std::size_t items = groups * side;
    if (side > widest || groups > limits.groups[axis] || items > limits.items) return false;
    if (items != size && (items < size || !function.is_portable)) return false;
    range.groups[axis] = groups;
    range.local[axis] = side;
    range.items[axis] = items;
    room /= side;
  }
  return true;
}

// False if the launch is empty, is too much for one, or has a global size that is wrong.
inline bool fit(Range& range, const Function& function, const Device& device, const Shape& global,
                const Shape& local) {
  const bool is_usual =
      function.required_group.rank() == 0 &&
      (local.rank() == 0 || (local.rank() == global.rank() && local.count() != 0 &&
                             local.count() <= function.max_group_size));
  const Shape& fixed = is_usual ? local : fixed_local(function, device, global, local);
  if (global.count() == 0 || global.rank() == 0) return false;
  switch (std::max(global.rank(), fixed.rank())) {
    case 1:
      return fit_axes<1>(range, function, device.limits, global, fixed);
    case 2:
      return fit_axes<2>(range, function, device.limits, global, fixed);
    case 3:
      return fit_axes<3>(range, function, device.limits, global, fixed);
    default:
      return false;
  }
}

}  // namespace gpushim::compute::detail
