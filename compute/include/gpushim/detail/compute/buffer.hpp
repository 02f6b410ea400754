// Untyped device memory.
#ifndef GPUSHIM_DETAIL_COMPUTE_BUFFER_HPP
#define GPUSHIM_DETAIL_COMPUTE_BUFFER_HPP

#include <cstddef>
#include <functional>

#include "handle.hpp"
#include "queue.hpp"

namespace gpushim::compute {

namespace detail {
struct BufferState;
}  // namespace detail

// After a copy that does not block, the host memory stays in use until the queue has run the copy.
enum class Blocking { no, yes };

class Buffer : public detail::Shared<detail::BufferState> {
 public:
  using Shared::Shared;

  // Allocates on the queue's device. The bytes are not initialised.
  Buffer(const Queue& queue, std::size_t size);

  // Uses existing memory. A CUdeviceptr or HIP pointer must outlive the buffer; a cl_mem is
  // retained.
  static Buffer wrap(const Queue& queue, Handle native, std::size_t size);

  [[nodiscard]] std::size_t size() const;
  [[nodiscard]] const Device& device() const;
  [[nodiscard]] Handle native() const;

  // Returns a buffer that shares a part of this buffer's memory, and keeps that memory alive.
  [[nodiscard]] Buffer region(std::size_t offset, std::size_t size) const;

  void write(const Queue& queue, const void* data, std::size_t size, std::size_t offset = 0,
             Blocking blocking = Blocking::yes) const;
  void read(const Queue& queue, void* data, std::size_t size, std::size_t offset = 0,
            Blocking blocking = Blocking::yes) const;

  // The source must have the same size and context. The queue may be on either buffer's device.
  void copy_from(const Queue& queue, const Buffer& source, Blocking blocking = Blocking::yes) const;

  // Repeats the pattern over the whole buffer. The pattern is not in use after the call.
  void fill(const Queue& queue, const void* pattern, std::size_t pattern_size,
            Blocking blocking = Blocking::yes) const;
};

// Returns a buffer of at least `size` bytes on the queue's device.
using Allocator = std::function<Buffer(const Queue& queue, std::size_t size)>;

}  // namespace gpushim::compute

#endif
