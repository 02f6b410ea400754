// A context's sub-buffers. NVIDIA's driver corrupts its records if one is released while another
// overlaps it, and crashes then or in a later use. There, those that are linked by overlaps form a
// cluster, which is released from its newest back once none of it is in use.
#pragma once

#include <map>
#include <mutex>

#include "opencl.hpp"

namespace gpushim::compute::detail {

class SubBuffers : public std::enable_shared_from_this<SubBuffers> {
 public:
  explicit SubBuffers(bool has_clusters) : has_clusters_(has_clusters) {}

  // Unless it `is_required`, returns null in place of adding to a cluster that is already large.
  Owned create(const MemoryLocation& start, std::size_t size, bool is_required);

 private:
  using Position = std::pair<std::uintptr_t, std::size_t>;  // A parent, and an offset in it.
  using Bounds = std::pair<std::size_t, std::size_t>;       // An offset and a size.

  struct Member {
    Owned memory;
    std::uint64_t number;  // In order of creation.
  };

  struct Cluster {
    std::size_t end = 0;
    std::size_t users = 0;
    std::map<Bounds, Member> members;
  };

  // Returns the cluster that holds that position, or else the first one after it.
  std::map<Position, Cluster>::iterator first_from(Position position);
  void* enter(cl_mem parent, Bounds bounds, const Owned& owner, bool is_required);
  void leave(Position position);

  const bool has_clusters_;
  std::mutex lock_;
  std::map<Position, Cluster> clusters_;  // By where they start. No two overlap.
  std::uint64_t next_number_ = 0;
};

}  // namespace gpushim::compute::detail
