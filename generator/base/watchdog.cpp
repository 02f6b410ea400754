#include "base/watchdog.hpp"

#include <fcntl.h>
#include <sys/resource.h>
#include <sys/time.h>
#include <unistd.h>
#include <algorithm>
#include <array>
#include <cerrno>
#include <charconv>
#include <csignal>
#include <cstdint>
#include <string_view>

namespace gpushim::gen {
namespace {

constexpr int ticks_a_second = 20;
constexpr int most_seconds = 10;
constexpr long most_memory = 1L << 30U;
constexpr std::array fatal_signals{SIGSEGV, SIGBUS, SIGABRT, SIGILL, SIGFPE};

std::string subject;
volatile std::sig_atomic_t ticks = 0;
std::array<char, std::size_t{1} << 16U> spare_stack;
std::uintptr_t stack_top = 0;
std::uintptr_t stack_limit = 0;

void say(std::initializer_list<std::string_view> pieces) {
  for (const std::string_view piece : pieces) {
    if (write(STDERR_FILENO, piece.data(), piece.size()) < 0) break;
  }
}

[[noreturn]] void refuse(std::string_view why) {
  say({"gpushim-gen: ", subject, ": ", why, "\n"});
  _exit(refused_status);
}

// Returns 0 if the system does not say.
long resident_bytes() {
#ifdef __APPLE__
  rusage usage{};
  return getrusage(RUSAGE_SELF, &usage) == 0 ? usage.ru_maxrss : 0;
#else
  // On Linux, ru_maxrss starts at the peak of the program that started us.
  const int file = open("/proc/self/statm", O_RDONLY | O_CLOEXEC);
  if (file < 0) return 0;
  std::array<char, 64> text{};
  const ssize_t length = read(file, text.data(), text.size());
  close(file);
  const std::string_view numbers(text.data(), length > 0 ? static_cast<std::size_t>(length) : 0);
  long pages = 0;
  std::from_chars(text.data() + (numbers.find(' ') + 1), text.data() + numbers.size(), pages);
  return pages * getpagesize();
#endif
}

void on_tick(int /*signal*/) {
  const int saved_errno = errno;
  ticks = ticks + 1;
  if (ticks > most_seconds * ticks_a_second)
    refuse("reading it takes more than the limit of 10 s of processor time");
  if (resident_bytes() > most_memory)
    refuse("reading it takes more than the limit of 1 GiB of memory");
  errno = saved_errno;
}

void on_fatal_signal(int signal, siginfo_t* info, void* /*context*/) {
  // LLVM aborts when malloc fails.
  if (signal == SIGABRT && errno == ENOMEM) exit_for_lack_of_memory();
  constexpr std::uintptr_t largest_frame = std::uintptr_t{1} << 20U;
  const std::uintptr_t depth = stack_top - reinterpret_cast<std::uintptr_t>(info->si_addr);
  const bool is_fault = (signal == SIGSEGV || signal == SIGBUS) && info->si_code > 0;
  if (is_fault && depth < stack_limit + largest_frame) {
    // Well short of its limit, the stack fails to grow only if there is no memory for it.
    if (depth < stack_limit / 2) exit_for_lack_of_memory();
    refuse("it nests too deeply for the parser's stack");
  }
  say({"gpushim-gen: crashed while reading ", subject,
       ". This is a bug in gpushim-gen or in libclang; please report it.\n"});
  std::signal(signal, SIG_DFL);
  std::raise(signal);
}

void set_timer(long microseconds) {
  const itimerval timer{{0, microseconds}, {0, microseconds}};
  setitimer(ITIMER_PROF, &timer, nullptr);
}

}  // namespace

void exit_for_lack_of_memory() {
  say({"gpushim-gen: out of memory\n"});
  _exit(refused_status);
}

Watchdog::Watchdog(const std::string& input) {
  subject = input;
  ticks = 0;
  rlimit limit{};
  getrlimit(RLIMIT_STACK, &limit);
  stack_limit = std::min<rlim_t>(limit.rlim_cur, most_memory);
  stack_top = reinterpret_cast<std::uintptr_t>(__builtin_frame_address(0));
  stack_t stack{};
  stack.ss_sp = spare_stack.data();
  stack.ss_size = spare_stack.size();
  sigaltstack(&stack, nullptr);

  struct sigaction fatal{};
  fatal.sa_sigaction = on_fatal_signal;
  fatal.sa_flags = SA_ONSTACK | SA_SIGINFO;
  for (const int signal : fatal_signals) sigaction(signal, &fatal, nullptr);
  struct sigaction tick{};
  tick.sa_handler = on_tick;
  tick.sa_flags = SA_ONSTACK | SA_RESTART;
  sigaction(SIGPROF, &tick, nullptr);
  set_timer(1'000'000 / ticks_a_second);
}

Watchdog::~Watchdog() {
  set_timer(0);
  for (const int signal : fatal_signals) std::signal(signal, SIG_DFL);
}

}  // namespace gpushim::gen
