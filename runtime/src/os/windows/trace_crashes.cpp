// The tracer's exception filter and its handler for abort.
#if defined(GPUSHIM_TRACING) && defined(_WIN32)
#include <csignal>
#include <cstdlib>

#include "../tracing.hpp"
#include "unicode.hpp"

namespace gpushim::detail::trace {
namespace {

void (*report_crash)(const char* cause) = nullptr;
LPTOP_LEVEL_EXCEPTION_FILTER filter_before = nullptr;

// Every C runtime installs a filter, so the tracer's cannot wait for a free place. The earlier
// filter goes first, and what it recovers from is no crash.
LONG WINAPI on_exception(EXCEPTION_POINTERS* details) {
  const LONG verdict =
      filter_before != nullptr ? filter_before(details) : EXCEPTION_CONTINUE_SEARCH;
  if (verdict != EXCEPTION_CONTINUE_EXECUTION) report_crash("an unhandled exception");
  return verdict;
}

void on_abort(int signal) {
  report_crash("SIGABRT");
  std::signal(signal, SIG_DFL);
  std::abort();
}

// GetModuleHandleEx would answer this too, but may wait for the loader's lock.
bool is_in_the_executable(LPTOP_LEVEL_EXCEPTION_FILTER filter) {
  MEMORY_BASIC_INFORMATION memory{};
  return VirtualQuery(reinterpret_cast<const void*>(filter), &memory, sizeof memory) != 0 &&
         memory.AllocationBase == GetModuleHandleW(nullptr);
}

}  // namespace

void watch_for_crashes(void (*report)(const char* cause)) {
  report_crash = report;
  filter_before = SetUnhandledExceptionFilter(on_exception);
  // A DLL can be unloaded, and the tracer would then call a filter that is gone.
  if (filter_before != nullptr && !is_in_the_executable(filter_before))
    SetUnhandledExceptionFilter(filter_before);
  if (const auto before = std::signal(SIGABRT, on_abort); before != SIG_DFL)
    std::signal(SIGABRT, before);
}

void stop_watching() {
  if (const auto now = SetUnhandledExceptionFilter(filter_before); now != on_exception)
    SetUnhandledExceptionFilter(now);
  if (const auto now = std::signal(SIGABRT, SIG_DFL); now != on_abort) std::signal(SIGABRT, now);
}

}  // namespace gpushim::detail::trace
#endif
