// Switching tracing on, as the variables say.
#if defined(GPUSHIM_TRACING)
#include <cstdlib>

#include <gpushim/detail/tracers.hpp>

#include "../os/os.hpp"
#include "crashes.hpp"
#include "log.hpp"

namespace gpushim::detail::trace {
namespace {

const Binding* bindings = nullptr;
bool has_looked = false;
bool is_on = false;
bool only_failures = false;

// At exit, or when the module is unloaded. With ELF, it runs after the module's own destructors.
#ifdef __ELF__
__attribute__((destructor(101)))
#endif
void stop() {
  if (!is_on) return;
  const os::SavedErrno saved;
  stop_reporting_crashes();
  close_output(/*has_crashed=*/false);
}

}  // namespace

bool logs_only_failures() { return only_failures; }

GPUSHIM_DETAIL_TRACE_WITHOUT_CFI void start() noexcept {
  const os::SavedErrno saved;
  has_looked = true;
  const char* mode = os::variable("GPUSHIM_TRACE");
  const char* path = os::variable("GPUSHIM_TRACE_FILE");
  if (is_on || (mode == nullptr && path == nullptr) || (mode != nullptr && equal(mode, "0")))
    return;
  only_failures = mode != nullptr && equal(mode, "errors");
  if (mode != nullptr && !only_failures && !equal(mode, "1")) {
    return warn(Arena().format(
        "gpushim: GPUSHIM_TRACE is \"%s\", and must be 0, 1 or errors. Not tracing.\n", mode));
  }
  is_on = true;
  open_output(path);
  start_reporting_crashes();
#ifndef __ELF__
  std::atexit(stop);
#endif
  for (const Binding* binding = bindings; binding != nullptr; binding = binding->earlier)
    binding->hook_all(*binding);
}

GPUSHIM_DETAIL_TRACE_WITHOUT_CFI void enrol(const Binding& binding) noexcept {
  const os::SavedErrno saved;
  if (!has_looked) start();
  binding.earlier = bindings;
  bindings = &binding;
  if (is_on) binding.hook_all(binding);
}

GPUSHIM_DETAIL_TRACE_WITHOUT_CFI void hook_slot(Hooked& hooked, void* slot, void* tracer) noexcept {
  const char* function = hooked.function.names;
  if (is_picked(function, hooked.binding->variant_suffixes))
    add_tracer(*hooked.binding->library(), slot, function, tracer, hooked.chain);
}

}  // namespace gpushim::detail::trace
#endif
