// Device memory as bytes, and where it comes from.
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

// After a copy that does not block, the host's memory is in use until the queue gets that far.
enum class Blocking { no, yes };

class Buffer : public detail::Shared<detail::BufferState> {
 public:
  using Shared::Shared;

  // On the queue's device, and not cleared.
  Buffer(const Queue& queue, std::size_t size);

  // A CUdeviceptr or HIP pointer, which must outlive the buffer, or a cl_mem.
  static Buffer wrap(const Queue& queue, Handle native, std::size_t size);

  [[nodiscard]] std::size_t size() const;
  [[nodiscard]] const Device& device() const;
  [[nodiscard]] Handle native() const;

  // Shares this one's memory, and keeps it alive.
  [[nodiscard]] Buffer region(std::size_t offset, std::size_t size) const;

  void write(const Queue& queue, const void* data, std::size_t size, std::size_t offset = 0,
             Blocking blocking = Blocking::yes) const;
  void read(const Queue& queue, void* data, std::size_t size, std::size_t offset = 0,
            Blocking blocking = Blocking::yes) const;

  // From a buffer of the same size and context. The queue is for the device of either.
  void copy_from(const Queue& queue, const Buffer& source, Blocking blocking = Blocking::yes) const;
};

// Gives a buffer of at least that many bytes on the queue's device.
using Allocator = std::function<Buffer(const Queue& queue, std::size_t size)>;

// Temporaries of one queue. Those that are never live at the same step share storage.
class Pool : public detail::Shared<detail::PoolState> {
 public:
  struct Statistics {
    std::size_t buffers = 0;    // How many there are,
    std::size_t requested = 0;  // and the sum of their sizes.
    std::size_t blocks = 0;     // How many allocations hold them,
    std::size_t allocated = 0;  // and the sum of those.
  };

  explicit Pool(const Queue& queue);

  // For buffers whose contents matter from step `first` to step `last`, both included.
  [[nodiscard]] Allocator during(std::size_t first, std::size_t last) const;

  // Buffers get their storage when one of them is first used, or here.
  [[nodiscard]] Statistics statistics() const;

  // Frees the blocks that hold no buffer.
  void trim() const;
};

}  // namespace gpushim::compute

#endif
