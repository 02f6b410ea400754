#if defined(GPUSHIM_TRACING) && !defined(_WIN32)
#include <fcntl.h>
#include <pthread.h>
#include <sys/file.h>
#include <sys/uio.h>
#include <unistd.h>
#include <array>
#include <cerrno>
#include <csignal>
#include <cstring>
#include <ctime>
#ifdef __linux__
#include <sys/syscall.h>
#endif

#include "../tracing.hpp"

namespace gpushim::detail::trace {
namespace {

struct Crash {
  int signal;
  const char* name;
  struct sigaction before;
};

std::array<Crash, 5> crashes{{{SIGSEGV, "SIGSEGV", {}},
                              {SIGBUS, "SIGBUS", {}},
                              {SIGILL, "SIGILL", {}},
                              {SIGFPE, "SIGFPE", {}},
                              {SIGABRT, "SIGABRT", {}}}};
void (*report_crash)(const char* cause) = nullptr;

void on_crash(int signal, siginfo_t* details, void* context) {
  const Crash* crash = crashes.data();
  while (crash->signal != signal) ++crash;
  const int error = errno;
  report_crash(crash->name);
  errno = error;
  const struct sigaction& before = crash->before;
  const bool is_called = before.sa_handler != SIG_DFL && before.sa_handler != SIG_IGN;
  if (is_called && (before.sa_flags & static_cast<int>(SA_RESETHAND)) == 0) {
    return (before.sa_flags & SA_SIGINFO) != 0 ? before.sa_sigaction(signal, details, context)
                                               : before.sa_handler(signal);
  }
  // A fault comes again by itself, with its own details. A signal that was sent does not.
  sigaction(signal, &before, nullptr);
  if (details->si_code <= 0 || signal == SIGABRT) raise(signal);
}

// The kernel reads the bytes, and gives an error where we would get a signal.
ssize_t read_through_a_pipe(void* to, const void* from, std::size_t size) {
  std::array<int, 2> ends{};
  if (pipe(ends.data()) != 0) return -1;
  ssize_t count = ::write(ends[1], from, size);
  if (count > 0) count = ::read(ends[0], to, static_cast<std::size_t>(count));
  close(ends[0]);
  close(ends[1]);
  return count;
}

ssize_t read_within_a_page(void* to, const void* from, std::size_t size) {
#ifdef __linux__
  const iovec ours{to, size};
  const iovec theirs{const_cast<void*>(from), size};
  // The kernel reads whole registers, of which an int would fill only half.
  const ssize_t count =
      syscall(SYS_process_vm_readv, thread_number(), &ours, 1UL, &theirs, 1UL, 0UL);
  if (count >= 0 || errno == EFAULT) return count;
#endif
  return read_through_a_pipe(to, from, size);
}

#ifdef __linux__
thread_local std::uint64_t known_thread = 0;

// Between this frame and the stack's top. Never so on a fiber's stack, whose top is not known.
bool is_in_a_callers_frame(const void* address, std::size_t size) {
  thread_local std::uintptr_t bottom = 0;
  thread_local std::size_t length = 0;
  if (bottom == 0) {
    void* lowest = nullptr;
    pthread_attr_t attributes;
    if (pthread_getattr_np(pthread_self(), &attributes) == 0) {
      pthread_attr_getstack(&attributes, &lowest, &length);
      pthread_attr_destroy(&attributes);
    }
    bottom = lowest != nullptr ? reinterpret_cast<std::uintptr_t>(lowest) : 1;
  }
  const auto frame = reinterpret_cast<std::uintptr_t>(__builtin_frame_address(0));
  const auto start = reinterpret_cast<std::uintptr_t>(address);
  return frame >= bottom && start >= frame && start - bottom < length &&
         size <= length - (start - bottom);
}
#endif

}  // namespace

std::uint64_t nanoseconds() {
  timespec now{};
  clock_gettime(CLOCK_MONOTONIC, &now);
  return (static_cast<std::uint64_t>(now.tv_sec) * 1'000'000'000) +
         static_cast<std::uint64_t>(now.tv_nsec);
}

std::uint64_t thread_number() {
#ifdef __linux__
  if (known_thread == 0) known_thread = static_cast<std::uint64_t>(syscall(SYS_gettid));
  return known_thread;
#else
  std::uint64_t number = 0;
  pthread_threadid_np(nullptr, &number);
  return number;
#endif
}

std::size_t read_with_care(void* to, const void* from, std::size_t size) {
  constexpr std::size_t page = 4096;
  std::size_t done = 0;
  while (done < size) {
    const char* start = static_cast<const char*>(from) + done;
    const std::size_t rest = page - (reinterpret_cast<std::uintptr_t>(start) % page);
    const ssize_t count = read_within_a_page(static_cast<char*>(to) + done, start,
                                             size - done < rest ? size - done : rest);
    if (count <= 0) break;
    done += static_cast<std::size_t>(count);
  }
  return done;
}

// A sanitizer would take the start of an empty array for a finding.
__attribute__((no_sanitize("address", "thread"))) bool read_variable(void* to, const void* from,
                                                                     std::size_t size) {
#ifdef __linux__
  if (is_in_a_callers_frame(from, size)) {
    for (std::size_t index = 0; index < size; ++index)
      static_cast<char*>(to)[index] = static_cast<const volatile char*>(from)[index];
    return true;
  }
#endif
  return read_with_care(to, from, size) == size;
}

File standard_error() { return STDERR_FILENO; }

File open_log(const char* path, bool& is_first) {
  int file = open(path, O_RDWR | O_CREAT | O_APPEND | O_CLOEXEC, 0666);
  if (file < 0) return no_file;
  // Out of the way, so that the program's own files get the numbers that they would have had.
  if (const int high = fcntl(file, F_DUPFD_CLOEXEC, 200); high >= 0) {
    close(file);
    file = high;
  }
  is_first = flock(file, LOCK_EX | LOCK_NB) == 0 || errno != EWOULDBLOCK;
  if (is_first && ftruncate(file, 0) != 0) errno = 0;  // It may be a pipe or a terminal.
  flock(file, LOCK_SH);
  return file;
}

void append(File file, const char* text, std::size_t size) {
  while (size != 0) {
#ifdef __linux__
    // libc's write is a point where a thread can be cancelled, which the traced call may not be.
    const ssize_t count = syscall(SYS_write, file, text, size);
#else
    const ssize_t count = ::write(static_cast<int>(file), text, size);
#endif
    if (count < 0 && errno == EINTR) continue;
    if (count <= 0) return;
    text += count;
    size -= static_cast<std::size_t>(count);
  }
}

bool remove_ending(File file, const char* text) {
  std::array<char, 8> last{};
  const auto size = static_cast<ssize_t>(std::strlen(text));
  const off_t start = lseek(static_cast<int>(file), 0, SEEK_END) - size;
  return start >= 0 &&
         pread(static_cast<int>(file), last.data(), static_cast<std::size_t>(size), start) ==
             size &&
         std::strcmp(last.data(), text) == 0 && ftruncate(static_cast<int>(file), start) == 0;
}

void watch_for_crashes(void (*report)(const char* cause)) {
  report_crash = report;
#ifdef __linux__
  pthread_atfork(nullptr, nullptr, [] { known_thread = 0; });
#endif
  struct sigaction ours{};
  ours.sa_sigaction = on_crash;
  ours.sa_flags = SA_SIGINFO | SA_ONSTACK;
  for (Crash& crash : crashes) sigaction(crash.signal, &ours, &crash.before);
}

void stop_watching() {
  for (const Crash& crash : crashes) {
    struct sigaction now{};
    if (sigaction(crash.signal, nullptr, &now) == 0 && now.sa_sigaction == on_crash)
      sigaction(crash.signal, &crash.before, nullptr);
  }
}

}  // namespace gpushim::detail::trace
#endif
