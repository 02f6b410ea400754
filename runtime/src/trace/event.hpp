// The text of one event, as a line or in Chrome's trace format.
#pragma once

#include <string_view>

#include "line.hpp"

namespace gpushim::detail::trace {

struct Event {
  std::string_view call;    // "name(a=1)"
  std::string_view result;  // Empty if there is none.
  const char* cause;        // Of a crash in it, or null.
  std::uint64_t start;
  std::uint64_t duration;
};

// The name is given twice, and escaping can double the call and the result.
inline constexpr std::size_t longest_event = 4 * longest_line;

// These are not inline, because GCC would export them from a bundle as unique symbols. No event has
// a line break in it.
[[maybe_unused]] constexpr std::string_view json_start =
    R"([{"name":"trace_format","ph":"M","pid":0,"args":{"gpushim":1}})";
[[maybe_unused]] constexpr std::string_view json_separator = ",\n";
[[maybe_unused]] constexpr std::string_view json_end = "\n]\n";

void add_as_text(Line& line, const Event& event, std::uint64_t thread);

// It starts with the separator.
void add_as_json(Line& line, const Event& event, std::uint64_t process, std::uint64_t thread);

}  // namespace gpushim::detail::trace
