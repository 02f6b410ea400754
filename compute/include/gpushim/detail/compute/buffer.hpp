// Untyped device memory, and its allocators.
#ifndef GPUSHIM_DETAIL_COMPUTE_BUFFER_HPP
#define GPUSHIM_DETAIL_COMPUTE_BUFFER_HPP

#include <cstddef>
#include <functional>

#include "handle.hpp"
#include "queue.hpp"

namespace gpushim::compute {

namespace detail {
struct BufferState;
struct PoolState;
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
};

// Returns a buffer of at least `size` bytes on the queue's device.
using Allocator = std::function<Buffer(const Queue& queue, std::size_t size)>;

// Allocates temporary buffers for one queue. Buffers that are never live at the same step share
// storage.
class Pool : public detail::Shared<detail::PoolState> {
 public:
  struct Statistics {
    std::size_t buffers = 0;    // The number of buffers.
    std::size_t requested = 0;  // Their total size in bytes.
    std::size_t blocks = 0;     // The number of device allocations that hold them.
    std::size_t allocated = 0;  // The total size of those allocations.
  };

  explicit Pool(const Queue& queue);

  // Returns an allocator for buffers that are live from step `first` to step `last`, inclusive.
  [[nodiscard]] Allocator during(std::size_t first, std::size_t last) const;

  // Buffers normally get their storage when one of them is first used. This call assigns it too.
  [[nodiscard]] Statistics statistics() const;

  // Frees the blocks that hold no buffer.
  void trim() const;
};

}  // namespace gpushim::compute

#endif
