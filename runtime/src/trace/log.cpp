#if defined(GPUSHIM_TRACING)
#include "log.hpp"

#include <array>
#include <atomic>
#include <cerrno>

#include "../os/os.hpp"
#include "../os/trace_file.hpp"
#include "json_file.hpp"

namespace gpushim::detail::trace {
namespace {

// A debugger may have stopped the holder of a lock, and the host must not hang for that.
constexpr std::uint64_t longest_wait = 5'000'000'000;
constexpr std::uint64_t tries_before_sleeping = 100;

// The id of the process in which a thread is using the log, or 0. With the id, a forked child can
// take over from a thread that it did not inherit.
std::atomic<os::Id> log_holder{0};
std::atomic<bool> last_wait_failed{false};

// Only the thread that holds the log uses these.
File output;
bool is_json = false;
std::array<char, 4096> output_path;  // Absolute, because the host may change its folder.
std::array<char, longest_event> event_buffer;
os::Id stream_starter = 0;         // The process that has to end the JSON in a pipe.
std::uint64_t closing_thread = 0;  // Set once the output is closed.

enum class Attempt : std::uint8_t { done, locked, pipe_is_full };

template <typename Work>
Attempt try_holding_the_log(const Work& work) {
  const Uninterrupted scope;
  const os::Id process = os::this_process();
  if (log_holder.exchange(process, std::memory_order_acquire) == process) return Attempt::locked;
  const Attempt attempt = work(scope, process);
  log_holder.store(0, std::memory_order_release);
  return attempt;
}

// Tries until the work is done. All waiting is between the tries, when the thread holds nothing and
// the host's signals arrive as usual. A crash does not wait for a pipe's reader without end.
template <typename Work>
void with_the_log(bool waits_for_reader, const Work& work) {
  std::uint64_t deadline = 0;
  for (std::uint64_t tries = 0;; ++tries) {
    const Attempt attempt = try_holding_the_log(work);
    if (attempt == Attempt::done) return last_wait_failed.store(false, std::memory_order_relaxed);
    if (tries == 0 || (attempt == Attempt::pipe_is_full && waits_for_reader)) {
      deadline = nanoseconds() + longest_wait;
    } else if (last_wait_failed || nanoseconds() > deadline) {
      last_wait_failed = true;
      return;
    }
    tries < tries_before_sleeping ? yield_processor() : sleep_a_millisecond();
  }
}

Access output_access() { return is_json ? Access::overwrite : Access::append; }

bool is_own(const File& file) {
  return file.kind == File::Kind::regular || file.kind == File::Kind::stream;
}

// The host may have closed the descriptor, and given its number to a file of its own.
bool ensure_open() {
  if (is_still_open(output)) return true;
  if (!is_own(output) || !reopen_log(output, output_path.data(), output_access())) return false;
  if (closing_thread == 0) claim(output);
  return true;
}

Attempt begin_output(const Uninterrupted& scope, os::Id process) {
  // Under the lock, exactly one of the programs that start together finds no claim.
  if (is_own(output) && !try_lock(output)) return Attempt::locked;
  const bool is_first = !is_own(output) || !is_claimed(output);
  if (output.kind == File::Kind::regular) {
    if (is_first) cut_at(output, 0);
    if (is_json) start_json(scope, output);
  } else if (is_json && is_first) {
    stream_starter = process;
    append(scope, output, json_start.data(), json_start.size());
  }
  if (is_own(output)) {
    claim(output);
    unlock(output);
  }
  return Attempt::done;
}

Attempt write_event(const Uninterrupted& scope, Line& line) {
  if (is_json && output.kind == File::Kind::regular) {
    if (!try_lock(output)) return Attempt::locked;
    insert_json(scope, output, line);
    unlock(output);
  } else {
    if (!has_room(output)) return Attempt::pipe_is_full;
    append(scope, output, line.data(), line.size());
  }
  return Attempt::done;
}

// The end of the process kills its other threads, perhaps halfway through a write. And JSON in a
// pipe cannot be added to once it has been ended.
bool would_break_the_json(std::uint64_t thread) {
  return is_json && closing_thread != 0 &&
         (thread != closing_thread || output.kind != File::Kind::regular);
}

// A plugin that is loaded again must not empty the file, so the process has to keep its claim. If
// closing the descriptor ends the claim, one descriptor stays open for all later loads.
void close_but_keep_the_claim() {
  close_log(output);
  if (output.kind != File::Kind::regular) return;
  if (reopen_log(output, output_path.data(), output_access()) && !claim(output)) close_log(output);
  output.handle = File().handle;
}

}  // namespace

void warn(const char* message) {
  const Uninterrupted scope;
  append(scope, standard_error(), message, std::strlen(message));
}

void open_output(const char* path) {
  if (path != nullptr) {
    const Uninterrupted scope;
    Arena arena;
    const std::size_t length = std::strlen(path);
    is_json = length > 5 && equal(path + length - 5, ".json");
    output = open_log(path, output_access());
    if (output.kind == File::Kind::none) {
      const char* why = std::strerror(errno);
      warn(arena.format("gpushim: cannot write GPUSHIM_TRACE_FILE, %s: %s. Tracing to stderr.\n",
                        path, why));
    }
    Line(output_path.data(), output_path.size() - 1).add(os::real_path(arena, path));
  }
  if (output.kind == File::Kind::none) {
    is_json = false;
    output = standard_error();
  }
  with_the_log(true, begin_output);
}

void log(const Event& event) {
  const std::uint64_t thread = thread_number();
  with_the_log(event.cause == nullptr, [&](const Uninterrupted& scope, os::Id process) {
    if (would_break_the_json(thread) || !ensure_open()) return Attempt::done;
    Line line(event_buffer.data(), event_buffer.size());
    is_json ? add_as_json(line, event, process, thread) : add_as_text(line, event, thread);
    const Attempt attempt = write_event(scope, line);
    if (closing_thread != 0 && is_own(output)) close_log(output);
    return attempt;
  });
}

void close_output(bool has_crashed) {
  with_the_log(!has_crashed, [&](const Uninterrupted& scope, os::Id process) {
    if (closing_thread != 0) return Attempt::done;
    if (process == stream_starter && ensure_open()) {
      if (!has_room(output)) return Attempt::pipe_is_full;
      append(scope, output, json_end.data(), json_end.size());
    }
    closing_thread = thread_number();
    if (!has_crashed && is_own(output) && is_still_open(output)) close_but_keep_the_claim();
    return Attempt::done;
  });
}

}  // namespace gpushim::detail::trace
#endif
