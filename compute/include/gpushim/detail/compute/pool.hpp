// Temporary buffers that share storage.
#ifndef GPUSHIM_DETAIL_COMPUTE_POOL_HPP
#define GPUSHIM_DETAIL_COMPUTE_POOL_HPP

#include <cstddef>
#include <vector>

#include "buffer.hpp"

namespace gpushim::compute {

namespace detail {
struct PoolState;
}

// Allocates buffers for one queue. A new buffer can take the storage of a destroyed one at once,
// because the queue runs their work in order.
class Pool : public detail::Shared<detail::PoolState> {
 public:
  struct Statistics {
    std::size_t buffers = 0;    // The number of buffers.
    std::size_t requested = 0;  // Their total size in bytes.
    std::size_t blocks = 0;     // The number of device allocations that hold them.
    std::size_t allocated = 0;  // The total size of those allocations.
  };

  explicit Pool(const Queue& queue);

  // A pool is itself an Allocator, of buffers that share storage with no other while they exist.
  Buffer operator()(const Queue& queue, std::size_t size) const;

  // Returns an allocator for buffers that are live from step `first` to step `last`, inclusive.
  [[nodiscard]] Allocator during(std::size_t first, std::size_t last) const;

  // Returns an allocator for buffers that never share storage with `others`. They may share with
  // any other buffer that came from this function.
  [[nodiscard]] Allocator apart_from(const std::vector<Buffer>& others) const;

  // Buffers normally get their storage when one of them is first used. This call assigns it too.
  [[nodiscard]] Statistics statistics() const;

  // Frees the blocks that hold no buffer.
  void trim() const;
};

}  // namespace gpushim::compute

#endif
