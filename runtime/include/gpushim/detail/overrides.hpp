// The tracer and the overrides that stand between a slot and the library's function.
#ifndef GPUSHIM_DETAIL_OVERRIDES_HPP
#define GPUSHIM_DETAIL_OVERRIDES_HPP

#include "library.hpp"
#include "slot.hpp"

struct gpushim_override;

GPUSHIM_DETAIL_BEGIN_HIDDEN

namespace gpushim::detail {

// One for each slot that has ever been traced or overridden. A call goes to the tracer, then to
// each override from the newest down, and then to `original`.
struct OverrideChain {
  const OverrideChain* earlier;
  void** slot;
  mutable void* original;  // What the slot would hold without them.
  mutable gpushim_override* newest;
  mutable void* tracer;
  gpushim_library* library;
  const char* function;
};

// Sets `chain` before any call can reach the tracer. If memory has run out, it does nothing.
void add_tracer(gpushim_library& library, void* slot, const char* function, void* tracer,
                const OverrideChain*& chain) noexcept;

// The function that the tracer passes a call to. Null for a variadic one that is not yet bound.
void* below_tracer(const OverrideChain& chain) noexcept;

[[noreturn]] void refuse_override(const char* function, const char* reason) noexcept;

}  // namespace gpushim::detail

GPUSHIM_DETAIL_END_HIDDEN

#endif
