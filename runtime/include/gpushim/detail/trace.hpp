// What the trace.cpp of a folder of format 1 uses of the tracer. Users have committed such folders,
// so this must keep compiling. Newly generated sources do not include it.
#ifndef GPUSHIM_DETAIL_TRACE_HPP
#define GPUSHIM_DETAIL_TRACE_HPP

#include "names.hpp"
#include "traced_call.hpp"

GPUSHIM_DETAIL_BEGIN_HIDDEN

namespace gpushim::detail {
using Layers = OverrideChain;
}

namespace gpushim::detail::trace {

// Format 1 has no list of suffixes, because these apply to every binding.
inline void hook(const Binding& binding, void* slot, const char* symbol, void* tracer,
                 const Layers*& layers) noexcept {
  if (is_picked(symbol, "_v[0-9]*\0_ptsz\0_ptds\0_spt\0R0600*\0_[0-9]*_[0-9]*\0"))
    add_tracer(*binding.library(), slot, symbol, tracer, layers);
}

}  // namespace gpushim::detail::trace

GPUSHIM_DETAIL_END_HIDDEN

#endif
