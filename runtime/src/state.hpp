// The records behind a gpushim_library. Each list has its newest first.
#pragma once

#include <gpushim/detail/binding.hpp>

namespace gpushim::detail {

// One thing that the program has set.
struct Setting {
  enum class Kind { path, handle, resolver, folder, major };

  const Setting* earlier;
  Kind kind;
  const char* text;  // A path, a handle's path, a folder or a major.
  void* pointer;     // The resolver's context.
  gpushim_resolver resolver;
};

struct Handler {
  const Handler* earlier;
  gpushim_failure_handler function;
  void* context;
  // gpushim_error. Through a pointer, so that a program with no handler does without its code.
  const char* (*reason)(gpushim_library* library);
};

// Why a search found nothing.
struct Explanation {
  const Explanation* earlier;
  const char* text;
  List rejected;
  gpushim_cause cause;
};

// What one search came to.
struct Outcome {
  const Outcome* earlier;
  const Setting* settings;  // Those that the search ran with.
  gpushim_cause cause;
  List rejected;  // Pairs: a candidate, and why.

  void* handle;  // Never closed: drivers leave threads running in their code.
  const Setting* resolver;
  const char* path;
  const char* how;
  const char* other_major;  // The soname's version, where it is an accepted one but not our own.
  gpushim_version_number version;

  // Made when it is first asked for, since that takes a look through every folder.
  mutable const Explanation* explanation;

  [[nodiscard]] bool loaded() const { return cause == GPUSHIM_OK; }
};

}  // namespace gpushim::detail
