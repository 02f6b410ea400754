#include "base/watchdog.hpp"

#include <sys/resource.h>
#include <sys/time.h>
#include <unistd.h>
#include <array>
#include <csignal>
#include <string_view>

namespace gpushim::gen {
namespace {

constexpr int ticks_a_second = 20;
constexpr int most_seconds = 10;
#ifdef __APPLE__
constexpr long most_memory = 1L << 30U;
#else
constexpr long most_memory = 1L << 20U;  // ru_maxrss counts KiB here.
#endif

std::string subject;
volatile std::sig_atomic_t ticks = 0;
std::array<char, std::size_t{1} << 16U> spare_stack;

[[noreturn]] void refuse(std::string_view why) {
  const std::array<std::string_view, 4> pieces{"gpushim-gen: ", subject, why, "\n"};
  for (const std::string_view piece : pieces) {
    if (write(STDERR_FILENO, piece.data(), piece.size()) < 0) break;
  }
  _exit(refused_status);
}

void on_signal(int signal) {
  if (signal != SIGPROF) refuse(": the parser crashed, as it does on input that nests too deeply");
  ticks = ticks + 1;
  if (ticks > most_seconds * ticks_a_second)
    refuse(": reading it takes more than the limit of 10 s of processor time");
  rusage usage{};
  if (getrusage(RUSAGE_SELF, &usage) == 0 && usage.ru_maxrss > most_memory)
    refuse(": reading it takes more than the limit of 1 GiB of memory");
}

void watch(void (*handler)(int), long microseconds) {
  struct sigaction action{};
  action.sa_handler = handler;
  action.sa_flags = SA_ONSTACK | SA_RESTART;
  for (const int signal : {SIGSEGV, SIGBUS}) sigaction(signal, &action, nullptr);
  if (microseconds != 0) sigaction(SIGPROF, &action, nullptr);
  const itimerval timer{{0, microseconds}, {0, microseconds}};
  setitimer(ITIMER_PROF, &timer, nullptr);
}

}  // namespace

Watchdog::Watchdog(const std::string& input) {
  subject = input;
  ticks = 0;
  stack_t stack{};
  stack.ss_sp = spare_stack.data();
  stack.ss_size = spare_stack.size();
  sigaltstack(&stack, nullptr);
  watch(on_signal, 1'000'000 / ticks_a_second);
}

Watchdog::~Watchdog() { watch(SIG_DFL, 0); }

}  // namespace gpushim::gen
