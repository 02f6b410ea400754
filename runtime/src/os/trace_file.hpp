// The file that a trace goes to. Call these functions while Uninterrupted.
#pragma once
#ifdef GPUSHIM_TRACING

#include "tracing.hpp"

namespace gpushim::detail::trace {

struct File {
  enum class Kind : std::uint8_t {
    none,
    regular,
    stream,   // A pipe or a device that the tracer opened.
    borrowed  // A descriptor of the host's, such as stderr. It is only ever appended to.
  };

  Kind kind = Kind::none;
  std::intptr_t handle = -1;
  // These two tell the file from any other that later gets the same descriptor.
  std::uint64_t device = 0;
  std::uint64_t inode = 0;

  [[nodiscard]] bool is_same_as(const File& other) const {
    return kind != Kind::none && other.kind != Kind::none && device == other.device &&
           inode == other.inode;
  }
};

// Whether a regular file is written with append or with write_at.
enum class Access : std::uint8_t { append, overwrite };

File standard_error();

// Creates the file, but never empties it. A path that leads to one of the host's descriptors, as
// /dev/stderr does, borrows that descriptor. Sets errno if it fails.
File open_log(const char* path, Access access);

// False once the host has closed the descriptor, or has put another file in its place.
bool is_still_open(const File& file);

// Gives the file a new descriptor, if the path still leads to it.
bool reopen_log(File& file, const char* path, Access access);
void close_log(File& file);

// False if a write would have to wait for a reader.
bool has_room(const File& file);

// A write that fails raises no signal.
void append(const Uninterrupted& scope, const File& file, const char* text, std::size_t size);
bool write_at(const Uninterrupted& scope, const File& file, std::uint64_t offset, const char* text,
              std::size_t size);
bool read_at(const File& file, std::uint64_t offset, char* text, std::size_t size);
std::uint64_t size_of(const File& file);
void cut_at(const File& file, std::uint64_t size);

// Keeps out other processes and other plugins' tracers, but not this tracer's other threads.
bool try_lock(const File& file);
void unlock(const File& file);

// A process claims the file that it traces to, so that no other tracer empties it. `claim` returns
// false if this process had done so already. A claim may end when its descriptor is closed.
bool is_claimed(const File& file);
bool claim(const File& file);

}  // namespace gpushim::detail::trace
#endif
