// Reading the tracer's text.
#pragma once

#include "support/process.hpp"

namespace gpushim::test {

// The log's lines without their durations and threads. A line that lacks them starts with "broken:
// ".
inline Words traced_calls(const std::string& log) {
  Words calls = lines_of(log);
  for (std::string& line : calls) {
    const std::size_t unit = line.rfind(" \xC2\xB5s  thread ");
    const std::size_t end = line.rfind("  ", unit);
    const bool is_whole = unit != std::string::npos &&
                          line.find_first_not_of("0123456789.", end + 2) == unit &&
                          line.find_last_not_of("0123456789") == line.rfind(' ');
    line = is_whole ? line.substr(0, end) : "broken: " + line;
  }
  return calls;
}

// The same, with only each function's name.
inline Words traced_functions(const std::string& log) {
  Words names = traced_calls(log);
  for (std::string& name : names) name.erase(std::min(name.find('('), name.size()));
  return names;
}

}  // namespace gpushim::test
