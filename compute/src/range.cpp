#include "range.hpp"

#include "failure.hpp"

namespace gpushim::compute::detail {

void refuse_local(const Function& function, const Device& device, const Shape& global,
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
  misuse({"kernel \"", function.name, "\" requires the local size ", function.required_group,
          ", not ", local});
}

}  // namespace gpushim::compute::detail
