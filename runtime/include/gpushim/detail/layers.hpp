// What stands between a slot and the library's function, once something does.
#ifndef GPUSHIM_DETAIL_LAYERS_HPP
#define GPUSHIM_DETAIL_LAYERS_HPP

#include "binding.hpp"
#include "slot.hpp"

struct gpushim_override;

namespace gpushim::detail {

// A call goes to the tracer, then to the overrides from the newest down, then to the bottom.
struct Layers {
  const Layers* earlier;
  void** slot;
  mutable void* bottom;  // What the slot would hold without them.
  mutable gpushim_override* newest;
  mutable void* tracer;
  gpushim_library* library;
  const char* symbol;  // With its note.
};

// Sets `layers` before any call can reach the tracer. If memory has run out, it does nothing.
GPUSHIM_DETAIL_HIDDEN void add_tracer(gpushim_library& library, void* slot, const char* symbol,
                                      void* tracer, const Layers*& layers) noexcept;

// What the tracer calls. Null for a variadic function that has not been bound.
GPUSHIM_DETAIL_HIDDEN void* below_tracer(const Layers& layers) noexcept;

[[noreturn]] GPUSHIM_DETAIL_HIDDEN void refuse_override(const char* symbol,
                                                        const char* why) noexcept;

}  // namespace gpushim::detail

#endif
