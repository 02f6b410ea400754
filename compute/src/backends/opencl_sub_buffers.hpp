// A context's sub-buffers. NVIDIA's driver crashes when one is released while a newer one overlaps
// it, so an unused sub-buffer is kept until every such newer one has gone.
#pragma once

#include <list>
#include <map>
#include <mutex>

#include "opencl.hpp"

namespace gpushim::compute::detail {

class SubBuffers : public std::enable_shared_from_this<SubBuffers> {
 public:
  // Returns the sub-buffer of exactly those bytes, and creates it if there is none.
  Owned find_or_create(const MemoryLocation& start, std::size_t size);

 private:
  struct Entry {
    Owned memory;
    cl_buffer_region bounds;
    std::size_t users;
  };

  void leave(cl_mem parent, Entry& entry);

  std::mutex lock_;
  std::map<cl_mem, std::list<Entry>> by_parent_;  // Each list has the newest first.
};

}  // namespace gpushim::compute::detail
