#pragma once

#include <gpushim/detail/overrides.hpp>

#include "../support/atomic.hpp"

namespace gpushim::detail {

// Null if the slot has never been traced or overridden.
inline const OverrideChain* find_chain(const gpushim_library& library, const void* slot) {
  return find_newest(load_acquire(library.overrides), [&](const OverrideChain& chain) {
    return static_cast<const void*>(chain.slot) == slot;
  });
}

}  // namespace gpushim::detail
