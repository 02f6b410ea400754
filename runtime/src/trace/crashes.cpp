#if defined(GPUSHIM_TRACING)
#include "crashes.hpp"

#include <atomic>

#include "../os/tracing.hpp"
#include "log.hpp"

namespace gpushim::detail::trace {
namespace {

ThreadKey running_key = 0;
std::atomic<bool> has_running_key{false};
std::atomic<bool> is_watching{false};

void log_crash(const char* cause) {
  Call::log_running(cause);
  close_output(/*has_crashed=*/true);
}

}  // namespace

void start_reporting_crashes() { has_running_key = create_key(running_key); }

void stop_reporting_crashes() {
  if (!has_running_key.exchange(false)) return;
  if (is_watching) stop_watching();
  delete_key(running_key);
}

const Call* running_call() {
  return has_running_key ? static_cast<const Call*>(value_of(running_key)) : nullptr;
}

void set_running_call(const Call* call) {
  if (!has_running_key) return;
  set_value(running_key, call);
  // Waiting for the first call lets a host that sets up its signals before then find them as it
  // would without the tracer.
  if (!is_watching && !is_watching.exchange(true)) watch_for_crashes(log_crash);
}

}  // namespace gpushim::detail::trace
#endif
