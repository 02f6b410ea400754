// What the tracer needs from the operating system, apart from its file. Nothing that a traced call
// uses is a cancellation point, or can wait for the dynamic linker.
#pragma once
#ifdef GPUSHIM_TRACING

#include <cstddef>
#include <cstdint>
#ifndef _WIN32
#include <csignal>
#endif

namespace gpushim::detail::trace {

std::uint64_t nanoseconds();
std::uint64_t thread_number();  // As the system's tools show it.

void yield_processor();
void sleep_a_millisecond();

// Copies as many of the bytes as can be read, and says how many. A bad address is no fault.
std::size_t read_with_care(void* to, const void* from, std::size_t size);

// No system has a smaller page.
inline constexpr std::size_t smallest_page = 4096;

// Puts off this thread's cancellation and its asynchronous signals until the end of the scope, so
// that the host's code cannot run, or jump away, in the middle of the tracer's work.
class Uninterrupted {
 public:
#ifdef _WIN32
  Uninterrupted() {}  // NOLINT(modernize-use-equals-default): it would be an unused variable.
#else
  Uninterrupted();
  ~Uninterrupted();
#endif
  Uninterrupted(const Uninterrupted&) = delete;
  Uninterrupted& operator=(const Uninterrupted&) = delete;

#ifndef _WIN32
  [[nodiscard]] bool host_blocks(int signal) const;

 private:
  sigset_t mask_;
  int cancel_state_;
#endif
};

// A pointer of which each thread has its own. A thread_local would not do: in a plugin, a thread's
// first use of one takes a lock of the dynamic linker's, and aborts if memory has run out.
using ThreadKey = std::uintptr_t;
bool create_key(ThreadKey& key);
void delete_key(ThreadKey key);
const void* value_of(ThreadKey key);
void set_value(ThreadKey key, const void* value);

// The report runs on the thread that crashes, and only for a crash that the host does not handle.
void watch_for_crashes(void (*report)(const char* cause));
void stop_watching();

}  // namespace gpushim::detail::trace
#endif
