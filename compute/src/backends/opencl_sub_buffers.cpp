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
  return {entry->memory.get(), [self = shared_from_this(), parent, entry](void*) {
            ignoring_failure([&] { self->leave(parent, *entry); });
          }};
}

void SubBuffers::keep_those_linked_to_users(std::list<Entry>& entries) {
  std::multimap<std::size_t, Entry*> by_origin;
  for (Entry& entry : entries) by_origin.emplace(entry.bounds.origin, &entry);
  for (auto first = by_origin.begin(); first != by_origin.end();) {
    auto last = first;
    bool has_user = false;
    for (std::size_t end = first->first + 1; last != by_origin.end() && last->first < end; ++last) {
      end = std::max(end, last->first + last->second->bounds.size);
      has_user = has_user || last->second->users != 0;
    }
    for (; first != last; ++first) first->second->is_kept = has_user;
  }
}

void SubBuffers::leave(cl_mem parent, Entry& entry) {
  const std::lock_guard<std::mutex> guard(lock_);
  if (--entry.users != 0) return;
  std::list<Entry>& entries = by_parent_.at(parent);
  if (keeps_overlapping_) keep_those_linked_to_users(entries);
  for (auto next = entries.begin(); next != entries.end();) {
    next = next->users == 0 && !next->is_kept ? entries.erase(next) : std::next(next);
  }
  if (entries.empty()) by_parent_.erase(parent);
}

}  // namespace gpushim::compute::detail
