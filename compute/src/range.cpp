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
  expect_local_size(function, device, global, local);
  const Shape& fixed = local.rank() != 0 ? local : function.required_group;
  Range range;
  range.rank = std::max(global.rank(), fixed.rank());
  if (global.rank() == 0 || range.rank > range.groups.size() || global.count() == 0) {
    return std::nullopt;
  }
  const Device::Limits& limits = device.limits;
  std::size_t group_budget = function.default_group_size;  // What the remaining dimensions share.
  for (std::size_t axis = 0; axis < range.rank; ++axis) {
    const std::size_t size = global[axis];
    const std::size_t local_limit = limits.group_shape[axis];
    const std::size_t local_size =
        fixed.rank() != 0 ? fixed[axis]
                          : choose_local_size(function, size, std::min(group_budget, local_limit));
    const std::size_t groups = ((size - 1) / local_size) + 1;
    const std::size_t items = groups * local_size;
    if (items < size) return std::nullopt;  // Rounding up overflowed.
    if (items != size && !function.is_portable) return std::nullopt;
    if (local_size > local_limit || groups > limits.groups[axis] || items > limits.items) {
      return std::nullopt;
    }
    range.groups[axis] = groups;
    range.local[axis] = local_size;
    range.items[axis] = items;
    group_budget /= local_size;
  }
  return range;
}

}  // namespace gpushim::compute::detail
