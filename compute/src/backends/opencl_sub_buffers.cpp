#include "opencl_sub_buffers.hpp"

#include <algorithm>

namespace gpushim::compute::detail {
namespace {

constexpr std::size_t large_cluster = 64;

Owned new_sub_buffer(cl_mem parent, std::pair<std::size_t, std::size_t> bounds,
                     const Owned& owner) {
  const cl_buffer_region region{bounds.first, bounds.second};
  cl_int status = CL_SUCCESS;
  cl_mem part =
      opencl::clCreateSubBuffer(parent, 0, CL_BUFFER_CREATE_TYPE_REGION, &region, &status);
  check_cl(status, "make a region");
  return releasing(part, opencl::clReleaseMemObject, owner);
}

}  // namespace

Owned SubBuffers::create(const MemoryLocation& start, std::size_t size, bool is_required) {
  constexpr auto info = opencl::clGetMemObjectInfo;
  cl_mem parent = Handle(start.allocation.get());
  Bounds bounds{start.offset, size};
  // A wrapped buffer may be a sub-buffer, and OpenCL does not allow a sub-buffer of one.
  if (auto* whole = query<cl_mem>(info, parent, CL_MEM_ASSOCIATED_MEMOBJECT)) {
    bounds.first += query<std::size_t>(info, parent, CL_MEM_OFFSET);
    parent = whole;
  }
  if (!has_clusters_) return new_sub_buffer(parent, bounds, start.allocation);

  void* memory = enter(parent, bounds, start.allocation, is_required);
  if (memory == nullptr) return nullptr;
  // This holds the parent too, so that the parent is not released under the lock.
  return {memory,
          [self = shared_from_this(), position = Position(Handle(parent), bounds.first),
           owner = start.allocation](void*) { ignoring_failure([&] { self->leave(position); }); }};
}

auto SubBuffers::first_from(Position position) -> std::map<Position, Cluster>::iterator {
  const auto after = clusters_.upper_bound(position);
  if (after == clusters_.begin()) return after;
  const auto before = std::prev(after);
  return before->first.first == position.first && before->second.end > position.second ? before
                                                                                       : after;
}

void* SubBuffers::enter(cl_mem parent, Bounds bounds, const Owned& owner, bool is_required) {
  const std::lock_guard<std::mutex> guard(lock_);
  Position start(Handle(parent), bounds.first);
  Cluster merged{bounds.first + bounds.second, 1, {}};
  const auto first = first_from(start);
  const auto last = clusters_.lower_bound({start.first, merged.end});
  if (first != last) {
    Cluster& cluster = first->second;
    if (const auto same = cluster.members.find(bounds); same != cluster.members.end()) {
      ++cluster.users;
      return same->second.memory.get();
    }
    if (!is_required && cluster.members.size() >= large_cluster) return nullptr;
  }

  const Owned memory = new_sub_buffer(parent, bounds, owner);
  merged.members.emplace(bounds, Member{memory, next_number_++});
  for (auto next = first; next != last; next = clusters_.erase(next)) {
    Cluster& cluster = next->second;
    start = std::min(start, next->first);
    merged.end = std::max(merged.end, cluster.end);
    merged.users += cluster.users;
    if (cluster.members.size() > merged.members.size()) merged.members.swap(cluster.members);
    merged.members.merge(cluster.members);
  }
  clusters_.emplace(start, std::move(merged));
  return memory.get();
}

void SubBuffers::leave(Position position) {
  const std::lock_guard<std::mutex> guard(lock_);
  const auto cluster = first_from(position);
  if (--cluster->second.users != 0) return;
  std::map<std::uint64_t, Owned*, std::greater<>> newest_first;
  for (auto& [bounds, member] : cluster->second.members)
    newest_first[member.number] = &member.memory;
  for (const auto& [number, memory] : newest_first) memory->reset();
  clusters_.erase(cluster);
}

}  // namespace gpushim::compute::detail
