// OpenCL has no call for pinned memory. Drivers pin a host buffer, and know its address while it is
// mapped. They do not count a copy of that address as a use of the buffer, so this does.
#pragma once

#include <functional>

#include "opencl.hpp"

namespace gpushim::compute::detail {

// Maps the buffer. The result's deleter waits for the noted copies, and then unmaps it.
Owned map_pinned(const Owned& queue, const Owned& buffer, std::size_t size);

// If the address is in pinned memory of any context, keeps the event that `record` returns.
void note_copy_of(const void* address, Handle queue, const std::function<Owned()>& record);

}  // namespace gpushim::compute::detail
