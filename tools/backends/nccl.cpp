#include "shared/all_reduce.hpp"

namespace gpushim::tool {

Operations GPUSHIM_TOOL_OPERATIONS() {
  return {[] { return check_all_reduce(Gpu("cuda")); }};
}

}  // namespace gpushim::tool
