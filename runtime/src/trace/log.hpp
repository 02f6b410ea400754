// Where the events go. Each is one write, and none is buffered.
#pragma once

#include "event.hpp"

namespace gpushim::detail::trace {

// With a null path, or one that cannot be written, it is stderr.
void open_output(const char* path);
void log(const Event& event);

// For when the process ends or the module is unloaded. This thread's later events are still logged.
void close_output(bool has_crashed);

// Writes to stderr, and raises no signal if nobody reads it.
void warn(const char* message);

bool logs_only_failures();

}  // namespace gpushim::detail::trace
