#include "range.hpp"

#include "failure.hpp"

namespace gpushim::compute::detail {

const Shape& fixed_local(const Function& function, const Device& device, const Shape& global,
                         const Shape& local) {
  const Shape& required = function.required_group;
  if (global.rank() == 0) misuse({"a global size needs at least one dimension"});
  if (local.rank() == 0) return required;
  if (local.rank() != global.rank()) {
    misuse({"the local size ", local, " and the global size ", global,
            " differ in their number of dimensions"});
  }
  if (local.count() == 0) misuse({"the local size ", local, " is empty"});
  if (local.count() > function.max_group_size) {
    misuse({"the local size ", local, " is more than the ", function.max_group_size,
            " items that kernel \"", function.name, "\" can have in a group on ", device});
  }
  if (required.rank() != 0 && (local.count() != required.count() || local[0] != required[0] ||
                               local[1] != required[1] || local[2] != required[2])) {
    misuse({"kernel \"", function.name, "\" requires the local size ", required, ", not ", local});
  }
  return local;
}

}  // namespace gpushim::compute::detail
