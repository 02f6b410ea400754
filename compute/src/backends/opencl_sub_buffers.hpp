// A context's sub-buffers. NVIDIA's driver corrupts its records if one is released while another
// overlaps it, and crashes then or in a later use. There, an unused sub-buffer is kept until all
// that are linked to it by overlaps are unused too, and they are then released from the newest
// back.
#pragma once

#include <list>
#include <map>
#include <mutex>

#include "opencl.hpp"

namespace gpushim::compute::detail {

class SubBuffers : public std::enable_shared_from_this<SubBuffers> {
 public:
  explicit SubBuffers(bool keeps_overlapping) : keeps_overlapping_(keeps_overlapping) {}

  // Returns the sub-buffer of exactly those bytes, and creates it if there is none.
  Owned find_or_create(const MemoryLocation& start, std::size_t size);

 private:
  struct Entry {
    Owned memory;
    cl_buffer_region bounds;
    std::size_t users;
    bool is_kept = false;
  };

  void leave(cl_mem parent, Entry& entry);

  static void keep_those_linked_to_users(std::list<Entry>& entries);

  const bool keeps_overlapping_;
  std::mutex lock_;
  std::map<cl_mem, std::list<Entry>> by_parent_;  // Each list has the newest first.
};

}  // namespace gpushim::compute::detail
