// Where the lines go, as text or in Chrome's trace format. Each is one write, and none is buffered.
#pragma once

#include "line.hpp"

namespace gpushim::detail::trace {

struct Event {
  const char* name;
  const Line& call;    // "name(a=1)"
  const Line& result;  // Empty if there is none.
  const char* cause;   // Of a crash in it, or null.
  std::uint64_t start;
  std::uint64_t duration;
};

// With a null path, or one that cannot be written, it is stderr.
void open_output(const char* path);
void log(const Event& event);

// Ends the JSON. Later events still go inside it.
void close_output();

bool logs_only_failures();

}  // namespace gpushim::detail::trace
