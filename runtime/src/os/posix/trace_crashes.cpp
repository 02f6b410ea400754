// The tracer's signal handler. It stands in for the default action and for nothing else, so it
// never has another handler to call or to put back.
#if defined(GPUSHIM_TRACING) && !defined(_WIN32)
#include <array>

#include "../tracing.hpp"

namespace gpushim::detail::trace {
namespace {

struct Crash {
  int signal;
  const char* name;
};

constexpr std::array<Crash, 5> crashes{{{SIGSEGV, "SIGSEGV"},
                                        {SIGBUS, "SIGBUS"},
                                        {SIGILL, "SIGILL"},
                                        {SIGFPE, "SIGFPE"},
                                        {SIGABRT, "SIGABRT"}}};
void (*report_crash)(const char* cause) = nullptr;

struct sigaction action_for(int signal) {
  struct sigaction action{};
  sigaction(signal, nullptr, &action);
  return action;
}

// Whether the instruction that caused the signal causes it again when the handler returns.
bool comes_again(int signal, const siginfo_t& details) {
#ifdef BUS_MCEERR_AO
  if (signal == SIGBUS && details.si_code == BUS_MCEERR_AO) return false;
#endif
#ifdef SI_KERNEL
  if (details.si_code == SI_KERNEL) return false;  // Some of these do, and some do not.
#endif
  return signal != SIGABRT && details.si_code > 0;
}

void on_crash(int signal, siginfo_t* details, void* /*context*/) {
  for (const Crash& crash : crashes) {
    if (crash.signal == signal) report_crash(crash.name);
  }
  // A host that saved this handler may call it, or put it back with signal(), without the details.
  const struct sigaction action = action_for(signal);
  const bool has_details = action.sa_sigaction == on_crash && (action.sa_flags & SA_SIGINFO) != 0;
  std::signal(signal, SIG_DFL);
  // A fault that comes again by itself leaves its address in the core file.
  if (!has_details || !comes_again(signal, *details)) raise(signal);
}

}  // namespace

void watch_for_crashes(void (*report)(const char* cause)) {
  report_crash = report;
  struct sigaction ours{};
  ours.sa_sigaction = on_crash;
  ours.sa_flags = SA_SIGINFO | SA_ONSTACK;
  for (const Crash& crash : crashes) {
    struct sigaction before = action_for(crash.signal);
    if (before.sa_handler != SIG_DFL) continue;
    sigaction(crash.signal, &ours, &before);
    // Another thread may have installed a handler in the meantime.
    if (before.sa_handler != SIG_DFL) sigaction(crash.signal, &before, nullptr);
  }
}

void stop_watching() {
  for (const Crash& crash : crashes) {
    if (action_for(crash.signal).sa_sigaction == on_crash) std::signal(crash.signal, SIG_DFL);
  }
}

}  // namespace gpushim::detail::trace
#endif
