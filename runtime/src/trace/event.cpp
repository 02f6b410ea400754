#if defined(GPUSHIM_TRACING)
#include "event.hpp"

namespace gpushim::detail::trace {
namespace {

void add_escaped(Line& line, std::string_view text) {
  // Only a string has anything to escape, and most calls have none.
  if (text.find('"') == std::string_view::npos && text.find('\\') == std::string_view::npos)
    return line.add(text);
  for (const char& letter : text) {
    if (letter == '"' || letter == '\\') line.add("\\");
    line.add(&letter, 1);
  }
}

std::string_view name_in(std::string_view call) {
  const std::size_t end = call.find('(');
  if (end != std::string_view::npos) call.remove_suffix(call.size() - end);
  return call;
}

}  // namespace

void add_as_text(Line& line, const Event& event, std::uint64_t thread) {
  line.add(event.call);
  if (!event.result.empty()) line.add(" = ");
  line.add(event.result);
  if (event.cause != nullptr) {
    line.add(" was running at ");
    line.add(event.cause);
  }
  line.add("  ");
  line.add_microseconds(event.duration, event.duration < 10'000 ? 1 : 0);
  line.add(" \xC2\xB5s  thread ");
  line.add_unsigned(thread);
  line.add("\n");
}

void add_as_json(Line& line, const Event& event, std::uint64_t process, std::uint64_t thread) {
  line.add(json_separator);
  line.add(R"({"name":")");
  add_escaped(line, name_in(event.call));
  line.add(R"(","ph":"X","ts":)");
  line.add_microseconds(event.start, 3);
  line.add(R"(,"dur":)");
  line.add_microseconds(event.duration, 3);
  line.add(R"(,"pid":)");
  line.add_unsigned(process);
  line.add(R"(,"tid":)");
  line.add_unsigned(thread);
  line.add(R"(,"args":{"call":")");
  add_escaped(line, event.call);
  line.add(event.cause != nullptr ? R"(","crash":")" : R"(","result":")");
  add_escaped(line, event.cause != nullptr ? event.cause : event.result);
  line.add("\"}}");
}

}  // namespace gpushim::detail::trace
#endif
