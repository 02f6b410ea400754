#include "opencl_pinned.hpp"

#include <map>
#include <mutex>

namespace gpushim::compute::detail {
namespace {

struct PinnedBlock {
  std::size_t size;
  std::map<void*, Owned> last_copies;  // An event for each queue.
};

struct PinnedBlocks {
  // Never destroyed, because a static array may outlive it.
  static PinnedBlocks& instance() {
    static auto* const blocks = new PinnedBlocks;
    return *blocks;
  }

  std::mutex lock;
  std::map<std::uintptr_t, PinnedBlock, std::greater<>> by_start;
};

void wait_for_copies(void* start) {
  PinnedBlocks& blocks = PinnedBlocks::instance();
  std::unique_lock<std::mutex> guard(blocks.lock);
  const auto block = blocks.by_start.extract(std::uintptr_t{Handle(start)});
  guard.unlock();
  if (!block) return;
  for (const auto& [queue, copy] : block.mapped().last_copies) {
    cl_event event = Handle(copy.get());
    opencl::clWaitForEvents(1, &event);
  }
}

}  // namespace

Owned map_pinned(const Owned& queue, const Owned& buffer, std::size_t size) {
  cl_int status = CL_SUCCESS;
  void* start =
      opencl::clEnqueueMapBuffer(Handle(queue.get()), Handle(buffer.get()), CL_TRUE,
                                 CL_MAP_READ | CL_MAP_WRITE, 0, size, 0, nullptr, nullptr, &status);
  check_cl(status, "allocate");
  Owned mapped(start, [queue, buffer](void* address) {
    ignoring_failure([&] {
      wait_for_copies(address);
      opencl::clEnqueueUnmapMemObject(Handle(queue.get()), Handle(buffer.get()), address, 0,
                                      nullptr, nullptr);
      opencl::clFinish(Handle(queue.get()));
    });
  });
  PinnedBlocks& blocks = PinnedBlocks::instance();
  const std::lock_guard<std::mutex> guard(blocks.lock);
  blocks.by_start.emplace(std::uintptr_t{Handle(start)}, PinnedBlock{size, {}});
  return mapped;
}

void note_copy_of(const void* address, Handle queue, const std::function<Owned()>& record) {
  const std::uintptr_t position = Handle(address);
  PinnedBlocks& blocks = PinnedBlocks::instance();
  const std::lock_guard<std::mutex> guard(blocks.lock);
  const auto block = blocks.by_start.lower_bound(position);
  if (block == blocks.by_start.end() || position - block->first >= block->second.size) return;
  block->second.last_copies[static_cast<void*>(queue)] = record();
}

}  // namespace gpushim::compute::detail
