#if defined(GPUSHIM_TRACING)
#include "log.hpp"

#include <array>
#include <cerrno>

#include "../os.hpp"
#include "../shared.hpp"
#include "system.hpp"

namespace gpushim::detail::trace {
namespace {

constexpr const char* json_start =
    "[{\"name\":\"trace_format\",\"ph\":\"M\",\"pid\":0,\"args\":{\"gpushim\":1}}";
constexpr const char* json_end = "\n]\n";

File output = no_file;
bool is_json = false;
os::Id first_process = 0;     // The one that started the file. Another may find it ended.
const char* ended = nullptr;  // Set once this process has ended the JSON.

// Asked for once a thread, and again in a forked child, whose thread has a new number.
os::Id process_number() {
  thread_local std::uint64_t thread = 0;
  thread_local os::Id process = 0;
  if (thread != thread_number()) {
    process = os::this_process();
    thread = thread_number();
  }
  return process;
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

void add_json(Line& line, const Event& event, os::Id process) {
  line.add(",\n{\"name\":\"");
  line.add(event.name);
  line.add(R"(","ph":"X","ts":)");
  line.add_fixed(event.start, 3);
  line.add(",\"dur\":");
  line.add_fixed(event.duration, 3);
  line.add(",\"pid\":");
  line.add_unsigned(process);
  line.add(",\"tid\":");
  line.add_unsigned(thread_number());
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
  const bool is_short = event.duration < 10'000;
  line.add_fixed(event.duration / (is_short ? 100 : 1000), is_short ? 1 : 0);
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
    const os::Id process = process_number();
    add_json(line, event, process);
    const bool is_first = process == first_process;
    const bool was_ended = (!is_first || read(ended) != nullptr) && remove_ending(output, json_end);
    if (was_ended) line.add(json_end);
  } else {
    add_text(line, event);
  }
  append(output, line.data(), line.size());
}

void close_output() {
  if (!is_json || os::this_process() != first_process) return;
  write(ended, json_end);
  remove_ending(output, json_end);
  append(output, json_end, std::strlen(json_end));
}

}  // namespace gpushim::detail::trace
#endif
