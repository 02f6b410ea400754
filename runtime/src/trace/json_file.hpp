// A regular file that is valid JSON after every event, so that no process has to end it. Each event
// overwrites the closing bracket, and brings a new one. The caller holds the file's lock.
#pragma once
#ifdef GPUSHIM_TRACING

#include "../os/trace_file.hpp"
#include "event.hpp"

namespace gpushim::detail::trace {

// Writes an array with no calls in it, if the file is empty.
void start_json(const Uninterrupted& scope, const File& file);

// Adds the bracket to the line. An event for which the file has no room is left out whole.
void insert_json(const Uninterrupted& scope, const File& file, Line& event);

}  // namespace gpushim::detail::trace
#endif
