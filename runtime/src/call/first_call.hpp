#pragma once

#include <gpushim/detail/library.hpp>

namespace gpushim::detail {

// The same as bind_symbol, but a failure is neither recorded nor reported.
void* try_bind(gpushim_library& library, void* slot, const char* symbol) noexcept;

// Has later calls go to the address, behind any tracer and overrides.
void fill_slot(const gpushim_library& library, void* slot, void* address);

}  // namespace gpushim::detail
