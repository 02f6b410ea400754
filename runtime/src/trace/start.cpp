// Switching tracing on, as the variables say.
#if defined(GPUSHIM_TRACING)
#include <cstdlib>

#include "../library.hpp"
#include "log.hpp"
#include "system.hpp"

// The linker is told to look for this, so the tracer is there whichever library comes first.
extern "C" GPUSHIM_DETAIL_FOR_SHIM const char gpushim_detail_tracer = 1;

namespace gpushim::detail::trace {
namespace {

const Binding* bindings = nullptr;
bool has_looked = false;
bool is_on = false;
bool only_failures = false;

// A function's plain name also picks its versioned and per-thread symbols.
bool is_a_variant(const char* rest) {
  const char* number = after(rest, "_v");
  return *rest == '\0' || (number != nullptr && *number >= '0' && *number <= '9') ||
         equal(rest, "_ptsz") || equal(rest, "_ptds") || equal(rest, "_spt") ||
         after(rest, "R0600") != nullptr;
}

bool glob_matches(const char* glob, const char* end, const char* name) {
  if (glob == end) return is_a_variant(name);
  if (*glob == '*')
    return glob_matches(glob + 1, end, name) ||
           (*name != '\0' && glob_matches(glob, end, name + 1));
  return *name != '\0' && (*glob == '?' || *glob == *name) && glob_matches(glob + 1, end, name + 1);
}

// Globs between commas or spaces. One that starts with - leaves out; the last that matches decides.
bool is_picked(const char* symbol) {
  const char* rest = os::variable("GPUSHIM_TRACE_FILTER");
  if (rest == nullptr) return true;
  while (*symbol == '_') ++symbol;
  rest += std::strspn(rest, ", ");
  bool picked = *rest == '-';
  for (; *rest != '\0'; rest += std::strspn(rest, ", ")) {
    const bool leaves_out = *rest == '-';
    const char* end = rest + std::strcspn(rest, ", ");
    if (glob_matches(rest + (leaves_out ? 1 : 0), end, symbol)) picked = !leaves_out;
    rest = end;
  }
  return picked;
}

void report_crash_and_end(const char* cause) {
  Call::log_running(cause);
  close_output();
}

// At exit, or when the module is unloaded.
void stop() {
  const KeptErrno kept;
  stop_watching();
  close_output();
}

}  // namespace

bool logs_only_failures() { return only_failures; }

void start() noexcept {
  const KeptErrno kept;
  has_looked = true;
  const char* mode = os::variable("GPUSHIM_TRACE");
  const char* path = os::variable("GPUSHIM_TRACE_FILE");
  if (is_on || (mode == nullptr && path == nullptr) || (mode != nullptr && equal(mode, "0")))
    return;
  only_failures = mode != nullptr && equal(mode, "errors");
  if (mode != nullptr && !only_failures && !equal(mode, "1")) {
    return os::print_error(Arena().format(
        "gpushim: GPUSHIM_TRACE is \"%s\", and must be 0, 1 or errors. Not tracing.\n", mode));
  }
  is_on = true;
  open_output(path);
  watch_for_crashes(report_crash_and_end);
  std::atexit(stop);
  for (const Binding* binding = bindings; binding != nullptr; binding = binding->earlier)
    binding->hook_all(*binding);
}

void enrol(const Binding& binding) noexcept {
  const KeptErrno kept;
  if (!has_looked) start();
  binding.earlier = bindings;
  bindings = &binding;
  if (is_on) binding.hook_all(binding);
}

void hook(const Binding& binding, void* slot, const char* symbol, void* tracer,
          const Layers*& layers) noexcept {
  if (is_picked(symbol)) add_tracer(*binding.library(), slot, symbol, tracer, layers);
}

}  // namespace gpushim::detail::trace
#endif
