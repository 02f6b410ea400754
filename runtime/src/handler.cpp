// The program's failure handler, and the default that aborts.
#include "library.hpp"
#include "os.hpp"
#include "shared.hpp"

namespace gpushim::detail {

void give_up(gpushim_library& library) noexcept {
  os::print_error("gpushim: aborting, because this function has no failure value to return.\n");
  os::print_error(gpushim_error(&library));
  os::print_error("\n");
  std::abort();
}

void give_up_unless_handled(gpushim_library& library) noexcept {
  const Handler* handler = read(library.handler);
  if (handler == nullptr || handler->function == nullptr) give_up(library);
}

}  // namespace gpushim::detail

int gpushim_set_failure_handler(gpushim_library* library, gpushim_failure_handler handler,
                                void* context) {
  namespace detail = gpushim::detail;
  const detail::KeptErrno kept;
  auto* added = detail::allocate(detail::Handler{nullptr, handler, context, gpushim_error});
  if (added != nullptr) detail::push(library->handler, added);
  return added != nullptr ? 1 : 0;
}
