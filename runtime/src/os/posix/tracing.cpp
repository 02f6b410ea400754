// The tracer's clock, threads and careful reads, on Linux and macOS.
#if defined(GPUSHIM_TRACING) && !defined(_WIN32)
#include <fcntl.h>
#include <pthread.h>
#include <sched.h>
#include <sys/uio.h>
#include <unistd.h>
#include <array>
#include <cerrno>
#include <ctime>
#include <initializer_list>
#ifdef __linux__
#include <sys/syscall.h>
#endif

#include "../tracing.hpp"

namespace gpushim::detail::trace {
namespace {

// The kernel reads the bytes, and gives an error where we would get a signal.
ssize_t read_through_a_pipe(void* to, const void* from, std::size_t size) {
  const Uninterrupted scope;
  std::array<int, 2> ends{};
#ifdef __linux__
  if (pipe2(ends.data(), O_CLOEXEC) != 0) return -1;
#else
  if (pipe(ends.data()) != 0) return -1;
#endif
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

}  // namespace

std::uint64_t nanoseconds() {
  timespec now{};
  clock_gettime(CLOCK_MONOTONIC, &now);
  return (static_cast<std::uint64_t>(now.tv_sec) * 1'000'000'000) +
         static_cast<std::uint64_t>(now.tv_nsec);
}

std::uint64_t thread_number() {
#ifdef __linux__
  return static_cast<std::uint64_t>(syscall(SYS_gettid));
#else
  std::uint64_t number = 0;
  pthread_threadid_np(nullptr, &number);
  return number;
#endif
}

void yield_processor() { sched_yield(); }

void sleep_a_millisecond() {
  const timespec length{0, 1'000'000};
#ifdef __linux__
  // libc's nanosleep is a cancellation point.
  syscall(SYS_nanosleep, &length, nullptr);
#else
  const Uninterrupted scope;
  nanosleep(&length, nullptr);
#endif
}

std::size_t read_with_care(void* to, const void* from, std::size_t size) {
  std::size_t done = 0;
  while (done < size) {
    const char* start = static_cast<const char*>(from) + done;
    const std::size_t rest =
        smallest_page - (reinterpret_cast<std::uintptr_t>(start) % smallest_page);
    const ssize_t count = read_within_a_page(static_cast<char*>(to) + done, start,
                                             size - done < rest ? size - done : rest);
    if (count <= 0) break;
    done += static_cast<std::size_t>(count);
  }
  return done;
}

Uninterrupted::Uninterrupted() {
  sigset_t asynchronous;
  sigfillset(&asynchronous);
  // If one of these arose while it was blocked, the kernel would kill the process.
  for (const int signal : {SIGSEGV, SIGBUS, SIGILL, SIGFPE, SIGSYS, SIGTRAP})
    sigdelset(&asynchronous, signal);
  pthread_sigmask(SIG_BLOCK, &asynchronous, &mask_);
  pthread_setcancelstate(PTHREAD_CANCEL_DISABLE, &cancel_state_);
}

Uninterrupted::~Uninterrupted() {
  pthread_setcancelstate(cancel_state_, &cancel_state_);
  pthread_sigmask(SIG_SETMASK, &mask_, nullptr);
}

bool Uninterrupted::host_blocks(int signal) const { return sigismember(&mask_, signal) == 1; }

bool create_key(ThreadKey& key) {
  pthread_key_t created{};
  if (pthread_key_create(&created, nullptr) != 0) return false;
  key = created;
  return true;
}

void delete_key(ThreadKey key) { pthread_key_delete(static_cast<pthread_key_t>(key)); }

const void* value_of(ThreadKey key) { return pthread_getspecific(static_cast<pthread_key_t>(key)); }

void set_value(ThreadKey key, const void* value) {
  pthread_setspecific(static_cast<pthread_key_t>(key), value);
}

}  // namespace gpushim::detail::trace
#endif
