#include "opencl_sub_buffers.hpp"

#include <algorithm>

namespace gpushim::compute::detail {

Owned SubBuffers::find_or_create(const MemoryLocation& start, std::size_t size) {
  constexpr auto info = opencl::clGetMemObjectInfo;
  cl_mem parent = Handle(start.allocation.get());
  cl_buffer_region bounds{start.offset, size};
  // A wrapped buffer may be a sub-buffer, and OpenCL does not allow a sub-buffer of one.
  if (auto* whole = query<cl_mem>(info, parent, CL_MEM_ASSOCIATED_MEMOBJECT)) {
    bounds.origin += query<std::size_t>(info, parent, CL_MEM_OFFSET);
    parent = whole;
  }

  std::unique_lock<std::mutex> guard(lock_);
  std::list<Entry>& entries = by_parent_[parent];
  auto entry = std::find_if(entries.begin(), entries.end(), [&](const Entry& candidate) {
    return candidate.bounds.origin == bounds.origin && candidate.bounds.size == bounds.size;
  });
  if (entry == entries.end()) {
    cl_int status = CL_SUCCESS;
    cl_mem part =
        opencl::clCreateSubBuffer(parent, 0, CL_BUFFER_CREATE_TYPE_REGION, &bounds, &status);
    check_cl(status, "make a region");
    entry =
        entries.insert(entries.begin(),
                       {releasing(part, opencl::clReleaseMemObject, start.allocation), bounds, 0});
  }
  ++entry->users;
  guard.unlock();
  return {entry->memory.get(),
          [self = shared_from_this(), parent, entry](void*) { self->leave(parent, *entry); }};
}

void SubBuffers::leave(cl_mem parent, Entry& entry) {
  const std::lock_guard<std::mutex> guard(lock_);
  --entry.users;
  std::list<Entry>& entries = by_parent_.at(parent);
  for (auto older = entries.begin(); older != entries.end();) {
    const auto overlaps = [&](const Entry& newer) {
      return newer.bounds.origin < older->bounds.origin + older->bounds.size &&
             older->bounds.origin < newer.bounds.origin + newer.bounds.size;
    };
    const bool can_go = older->users == 0 && std::none_of(entries.begin(), older, overlaps);
    older = can_go ? entries.erase(older) : std::next(older);
  }
  if (entries.empty()) by_parent_.erase(parent);
}

}  // namespace gpushim::compute::detail
