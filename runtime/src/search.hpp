// Finding a binding's library.
#pragma once

#include <gpushim/detail/binding.hpp>

namespace gpushim::detail {

// One call of gpushim_set_path. The newest stands first.
struct Setting {
  const Setting* earlier;
  const char* path;
};

// What one search came to.
struct Outcome {
  const Outcome* earlier;
  const Setting* settings;  // Those that the search ran with.
  void* handle;             // Never closed: drivers leave threads running in their code.
  const char* text;         // The library's path, or the message when there is none.
  gpushim_cause cause;
};

// The outcome's text is null if memory ran out.
Outcome search(const Description& description, const Setting* settings);

// Looks up a symbol, or what stands in for it.
void* find_function(const Description& description, void* handle, const char* symbol);

}  // namespace gpushim::detail
