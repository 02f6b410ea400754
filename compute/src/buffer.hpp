// Creating buffers. Pools and programs use these functions too.
#pragma once

#include "state.hpp"

namespace gpushim::compute::detail {

// Throws if no buffer on the device can be that large.
void expect_allocation(const Device& device, std::size_t size);

Owned allocate(const QueueState& queue, std::size_t size);

// Throws if the shape has no dimension, or too many bytes to count.
std::size_t bytes_of(const Shape& shape, std::size_t element_size);

// For a region that OpenCL cannot make a sub-buffer of. `reason` says what needs one.
[[noreturn]] void throw_misaligned(const BufferState& buffer, const std::string& subject,
                                   const std::string& reason);

// Returns a buffer that covers all of `memory`.
std::shared_ptr<BufferState> make_buffer(const DeviceObject& where, const Owned& memory,
                                         std::size_t size);

}  // namespace gpushim::compute::detail
