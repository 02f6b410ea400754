#include "range.hpp"

#include <algorithm>

#include "failure.hpp"

namespace gpushim::compute::detail {
namespace {

// The ranks may differ: {4, 2, 1} satisfies a kernel that requires {4, 2}.
bool satisfies(const Shape& local, const Shape& required) {
  return local.count() == required.count() && local[0] == required[0] && local[1] == required[1] &&
         local[2] == required[2];
}

std::size_t power_of_two_from(std::uint64_t least, std::size_t limit) {
  std::size_t power = 1;
  while (power < least && power < limit) power *= 2;
  return std::min(power, limit);
}

using Three = std::array<std::size_t, 3>;

// Returns how tall and deep a group must be for the launch to fit the grid, because folding it is
// far slower. It returns ones if that would leave a group too narrow to read memory well.
Three least_group(const Function& function, const Device::Limits& limits, const Shape& global) {
  constexpr Three ones{1, 1, 1};
  if (global[1] <= limits.groups[1] && global[2] <= limits.groups[2]) return ones;
  Three least = ones;
  for (const std::size_t axis : {1U, 2U}) {
    least[axis] = power_of_two_from(((global[axis] - 1) / limits.groups[axis]) + 1,
                                    function.default_group_size);
    if (!function.takes_any_group && global[axis] % least[axis] != 0) return ones;
  }
  const std::size_t width = function.default_group_size / (least[1] * least[2]);
  return function.local_memory == 0 && width >= std::min<std::size_t>(global[0], 32) ? least : ones;
}

Three choose_group(const Function& function, const Device& device, const Shape& global) {
  // PoCL compiles a kernel again for each shape of group, so a CPU's shapes are kept few.
  const bool rounds_up = function.takes_any_group && !device.is_gpu;
  if (global.rank() == 1) {
    const std::size_t limit = std::min(function.default_group_size, device.limits.group_shape[0]);
    return {rounds_up ? limit : choose_local_size(function, global[0], limit), 1, 1};
  }
  const Three least = least_group(function, device.limits, global);
  Three group{1, 1, 1};
  std::size_t budget = function.default_group_size;  // What the remaining dimensions share.
  for (std::size_t axis = 0; axis < global.rank(); ++axis) {
    const std::size_t reserved = axis == 0 ? least[1] * least[2] : axis == 1 ? least[2] : 1;
    const std::size_t limit = std::min(budget / reserved, device.limits.group_shape[axis]);
    if (!rounds_up) {
      group[axis] = choose_local_size(function, global[axis], limit);
    } else {
      group[axis] = axis + 1 == global.rank() ? limit : power_of_two_from(global[axis], limit);
    }
    budget /= group[axis];
  }
  return group;
}

}  // namespace

void expect_local_size(const Function& function, const Device& device, const Shape& global,
                       const Shape& local) {
  if (local.rank() == 0) return;
  if (local.rank() != global.rank()) {
    throw_misuse({"the local size ", local, " and the global size ", global,
                  " differ in their number of dimensions"});
  }
  if (local.count() == 0) throw_misuse({"the local size ", local, " is empty"});
  if (local.count() > function.max_group_size) {
    throw_misuse({"the local size ", local, " is more than the ", function.max_group_size,
                  " items that kernel \"", function.name, "\" can have in a group on ", device});
  }
  if (function.required_group.rank() != 0 && !satisfies(local, function.required_group)) {
    throw_misuse({"kernel \"", function.name, "\" requires the local size ",
                  function.required_group, ", not ", local});
  }
}

std::size_t choose_local_size(const Function& function, std::size_t global_size,
                              std::size_t limit) {
  std::size_t local_size = std::min(global_size, limit);
  // A native kernel cannot tell that an item is past the end, so its groups must divide the size.
  while (!function.is_portable && global_size % local_size != 0) --local_size;
  return local_size;
}

std::optional<Range> fit_range(const Function& function, const Device& device, const Shape& global,
                               const Shape& local) {
  if (local.rank() != 0) expect_local_size(function, device, global, local);
  const Shape& fixed = local.rank() != 0 ? local : function.required_group;
  Range range;
  range.rank = std::max(global.rank(), fixed.rank());
  if (global.rank() == 0 || range.rank > range.groups.size() || global.count() == 0) {
    return std::nullopt;
  }
  const Device::Limits& limits = device.limits;
  range.local = fixed.rank() != 0 ? Three{fixed[0], fixed[1], fixed[2]}
                                  : choose_group(function, device, global);
  for (std::size_t axis = 0; axis < range.rank; ++axis) {
    const std::size_t size = global[axis];
    const std::size_t local_size = range.local[axis];
    const std::size_t groups = ((size - 1) / local_size) + 1;
    const std::size_t items = groups * local_size;
    if (items < size) return std::nullopt;  // Rounding up overflowed.
    if (items != size && !function.is_portable) return std::nullopt;
    if (local_size > limits.group_shape[axis] || groups > limits.groups[axis] ||
        items > limits.items) {
      return std::nullopt;
    }
    range.groups[axis] = groups;
    range.items[axis] = items;
  }
  return range;
}

}  // namespace gpushim::compute::detail
