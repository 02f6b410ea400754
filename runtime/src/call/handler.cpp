// The program's failure handler, and the abort for a function that has no failure value.
#include "../os/os.hpp"
#include "../support/atomic.hpp"
#include "failures.hpp"
#include "library.hpp"

namespace gpushim::detail {

struct Handler {
  const Handler* earlier;
  gpushim_failure_handler function;  // Null where the program has taken its handler away.
  void* context;
};

namespace {

const Handler* handler_of(const gpushim_library& library) {
  const Handler* handler = load_acquire(library.handler);
  return handler != nullptr && handler->function != nullptr ? handler : nullptr;
}

}  // namespace

// The handler may longjmp out of here, so nothing with a destructor may be alive when it runs.
GPUSHIM_DETAIL_CALLS_OUT bool report_failure(gpushim_library& library, const Outcome& outcome,
                                             const Symbol& symbol) {
  record_failed_call(library, outcome, symbol);
  const Handler* handler = handler_of(library);
  if (handler == nullptr) return false;
  handler->function(&library, symbol.name, gpushim_error(&library), handler->context);
  return true;
}

bool report_failure(gpushim_library& library, const Symbol& symbol) {
  return report_failure(library, load(library), symbol);
}

void give_up(gpushim_library& library) noexcept {
  os::print_error("gpushim: aborting, because this function has no failure value to return.\n");
  os::print_error(gpushim_error(&library));
  os::print_error("\n");
  std::abort();
}

void give_up_unless_handled(gpushim_library& library) noexcept {
  if (handler_of(library) == nullptr) give_up(library);
}

}  // namespace gpushim::detail

int gpushim_set_failure_handler(gpushim_library* library, gpushim_failure_handler handler,
                                void* context) {
  using namespace gpushim::detail;
  const os::SavedErrno saved;
  auto* added = create<Handler>(nullptr, handler, context);
  if (added == nullptr) return 0;
  const auto is_the_same = [&](const Handler& known) {
    return known.function == handler && known.context == context;
  };
  store_release(library->handler, push_unless_present(library->handlers, added, is_the_same));
  return 1;
}
