// All that the tracer needs from the operating system.
#pragma once

#include <cstddef>
#include <cstdint>

namespace gpushim::detail::trace {

std::uint64_t nanoseconds();
std::uint64_t thread_number();  // As the system's tools show it.

// Copies as many of the bytes as can be read, and says how many. A bad address is no fault.
std::size_t read_with_care(void* to, const void* from, std::size_t size);

// All of it or false. It spares the system call for a caller's local, but is not for signal
// handlers.
bool read_variable(void* to, const void* from, std::size_t size);

// A file that is written at its end, by any thread or process.
using File = std::intptr_t;
inline constexpr File no_file = -1;
File standard_error();

// Empties it, unless another tracer has it open. Sets errno if it cannot.
File open_log(const char* path, bool& is_first);
void append(File file, const char* text, std::size_t size);

// Takes the text off the file's end, if it stands there.
bool remove_ending(File file, const char* text);

// The report runs on the thread that crashes, before any handler that the program had.
void watch_for_crashes(void (*report)(const char* cause));
void stop_watching();

}  // namespace gpushim::detail::trace
