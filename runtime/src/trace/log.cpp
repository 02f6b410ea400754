#if defined(GPUSHIM_TRACING)
#include "log.hpp"

#include <array>
#include <cerrno>

#include "../os/os.hpp"
#include "../os/tracing.hpp"
#include "../support/atomic.hpp"

namespace gpushim::detail::trace {
namespace {

constexpr const char* json_start =
    "[{\"name\":\"trace_format\",\"ph\":\"M\",\"pid\":0,\"args\":{\"gpushim\":1}}";
constexpr const char* json_end = "\n]\n";

File output = no_file;
bool is_json = false;
os::Id first_process = 0;     // The one that started the file. Another may find it ended.
const char* ended = nullptr;  // Set once this process has ended the JSON.

struct Caller {
  std::uint64_t thread;
  os::Id process;
  std::array<char, 64> json;  // Both numbers, as an event has them.
  std::size_t json_size;
};

// Made once a thread, and again in a forked child, whose thread has a new number.
const Caller& this_caller() {
  thread_local Caller caller{};
  if (const std::uint64_t thread = thread_number(); caller.thread != thread) {
    caller.process = os::this_process();
    Line line(caller.json.data(), caller.json.size());
    line.add(",\"pid\":");
    line.add_unsigned(caller.process);
    line.add(",\"tid\":");
    line.add_unsigned(thread);
    caller.json_size = line.size();
    caller.thread = thread;
  }
  return caller;
}

void add_json_text(Line& line, const Line& text) {
  const char* rest = text.data();
  // Only a string has anything to escape, and most calls have none.
  if (text.size() == 0 || std::memchr(rest, '"', text.size()) == nullptr)
    return line.add(rest, text.size());
  for (const char* end = rest + text.size(); rest != end;) {
    const char* special = rest + 1;
    while (special != end && *special != '"' && *special != '\\') ++special;
    if (*rest == '"' || *rest == '\\') line.add("\\", 1);
    line.add(rest, static_cast<std::size_t>(special - rest));
    rest = special;
  }
}

void add_json(Line& line, const Event& event, const Caller& caller) {
  line.add(",\n{\"name\":\"");
  line.add(event.name);
  line.add(R"(","ph":"X","ts":)");
  line.add_microseconds(event.start, 3);
  line.add(",\"dur\":");
  line.add_microseconds(event.duration, 3);
  line.add(caller.json.data(), caller.json_size);
  line.add(R"(,"args":{"call":")");
  add_json_text(line, event.call);
  line.add(event.cause != nullptr ? R"(","crash":")" : R"(","result":")");
  event.cause != nullptr ? line.add(event.cause) : add_json_text(line, event.result);
  line.add("\"}}");
}

void add_text(Line& line, const Event& event) {
  line.add(event.call.data(), event.call.size());
  if (event.result.size() != 0) line.add(" = ");
  line.add(event.result.data(), event.result.size());
  if (event.cause != nullptr) line.add(" was running at ");
  line.add(event.cause != nullptr ? event.cause : "");
  line.add("  ");
  line.add_microseconds(event.duration, event.duration < 10'000 ? 1 : 0);
  line.add(" \xC2\xB5s  thread ");
  line.add_unsigned(thread_number());
  line.add("\n");
}

}  // namespace

void open_output(const char* path) {
  bool is_first = false;
  output = path != nullptr ? open_log(path, is_first) : no_file;
  if (path != nullptr && output == no_file) {
    const char* why = std::strerror(errno);
    os::print_error(Arena().format(
        "gpushim: cannot write GPUSHIM_TRACE_FILE, %s: %s. Tracing to stderr.\n", path, why));
  }
  const std::size_t length = output != no_file ? std::strlen(path) : 0;
  is_json = length > 5 && equal(path + length - 5, ".json");
  if (output == no_file) output = standard_error();
  if (is_first) first_process = os::this_process();
  if (is_first && is_json) append(output, json_start, std::strlen(json_start));
}

void log(const Event& event) {
  // Escaping can double the call and the result.
  std::array<char, 3 * longest_line> buffer;
  Line line(buffer.data(), buffer.size());
  if (is_json) {
    const Caller& caller = this_caller();
    add_json(line, event, caller);
    const bool is_first = caller.process == first_process;
    const bool was_ended =
        (!is_first || load_acquire(ended) != nullptr) && remove_ending(output, json_end);
    if (was_ended) line.add(json_end);
  } else {
    add_text(line, event);
  }
  append(output, line.data(), line.size());
}

void close_output() {
  if (!is_json || os::this_process() != first_process) return;
  store_release(ended, json_end);
  remove_ending(output, json_end);
  append(output, json_end, std::strlen(json_end));
}

}  // namespace gpushim::detail::trace
#endif
