// Packs temporary buffers into blocks. Packing waits until a buffer is first used, so that it can
// plan for as many buffers as possible.
#include <algorithm>
#include <list>
#include <map>

#include "buffer.hpp"
#include "failure.hpp"

namespace gpushim::compute {
namespace detail {

struct PoolState {
  // A buffer's bytes in a block. They are free once the buffer and its regions are gone.
  struct Suballocation {
    std::weak_ptr<const Reservation> reservation;
    std::size_t offset;
    std::size_t size;
  };

  struct Block {
    Owned memory;  // Null while the block is being planned and may still grow.
    std::size_t size = 0;
    std::vector<Suballocation> suballocations;
  };

  explicit PoolState(std::shared_ptr<QueueState> owner) : queue(std::move(owner)) {}

  void assign_storage();
  void remove_expired();

  const std::shared_ptr<QueueState> queue;
  std::mutex lock;
  std::list<Block> blocks;
  std::vector<std::weak_ptr<BufferState>> waiting;  // Buffers that have no storage yet.
};

namespace {

// Returns the lowest offset where the buffer overlaps nothing that is live at the same step.
std::size_t lowest_offset(const PoolState::Block& block, const BufferState& buffer) {
  std::vector<std::pair<std::size_t, std::size_t>> taken;
  for (const PoolState::Suballocation& suballocation : block.suballocations) {
    const auto reservation = suballocation.reservation.lock();
    if (reservation && reservation->is_live_with(*buffer.reservation)) {
      taken.emplace_back(suballocation.offset, suballocation.offset + suballocation.size);
    }
  }
  std::sort(taken.begin(), taken.end());
  const std::size_t alignment = buffer.device().limits.alignment;
  std::size_t offset = 0;
  for (const auto& [start, end] : taken) {
    if (start >= offset + buffer.size) break;
    offset = std::max(offset, (end + alignment - 1) / alignment * alignment);
  }
  return offset;
}

struct Placement {
  std::shared_ptr<BufferState> buffer;
  const PoolState::Block* block;
  std::size_t offset;
};

Placement plan_placement(std::list<PoolState::Block>& blocks,
                         const std::shared_ptr<BufferState>& buffer) {
  for (auto block = blocks.begin();; ++block) {
    if (block == blocks.end()) block = blocks.emplace(block);
    const std::size_t offset = lowest_offset(*block, *buffer);
    const std::size_t end = offset + buffer->size;
    if (end > (block->memory ? block->size : buffer->device().limits.allocation)) continue;
    block->size = std::max(block->size, end);
    block->suballocations.push_back({buffer->reservation, offset, buffer->size});
    return {buffer, &*block, offset};
  }
}

}  // namespace

void PoolState::remove_expired() {
  const auto erase_if = [](auto& items, auto condition) {
    items.erase(std::remove_if(items.begin(), items.end(), condition), items.end());
  };
  erase_if(waiting, [](const auto& buffer) { return buffer.expired(); });
  for (Block& block : blocks) {
    erase_if(block.suballocations, [](const Suballocation& suballocation) {
      return suballocation.reservation.expired();
    });
  }
}

void PoolState::assign_storage() {
  remove_expired();
  std::multimap<std::size_t, std::shared_ptr<BufferState>, std::greater<>> largest_first;
  for (const auto& entry : waiting) {
    if (const auto buffer = entry.lock()) largest_first.emplace(buffer->size, buffer);
  }

  // Every step that can fail works on a copy, so that running out of memory changes nothing.
  std::list<Block> plan = blocks;
  std::vector<Placement> placements;
  placements.reserve(largest_first.size());
  for (const auto& entry : largest_first) placements.push_back(plan_placement(plan, entry.second));
  for (Block& block : plan) {
    if (!block.memory) block.memory = allocate(*queue, block.size);
  }
  std::vector<Owned> regions;
  regions.reserve(placements.size());
  for (const auto& [buffer, block, offset] : placements) {
    regions.push_back(
        queue->driver().region({queue->device_index, block->memory, offset}, buffer->size));
  }

  for (std::size_t index = 0; index < placements.size(); ++index) {
    const auto& [buffer, block, offset] = placements[index];
    buffer->set_storage({queue->device_index, block->memory, offset}, regions[index]);
  }
  blocks.swap(plan);
  waiting.clear();
}

void BufferState::request_pool_storage() const {
  const std::lock_guard<std::mutex> guard(reservation->pool->lock);
  reservation->pool->assign_storage();
}

}  // namespace detail

Pool::Pool(const Queue& queue)
    : Shared(std::make_shared<detail::PoolState>(detail::state_of(queue))) {}

Allocator Pool::during(std::size_t first, std::size_t last) const {
  if (first > last)
    detail::throw_misuse({"a buffer cannot be live from step ", first, " back to ", last});
  return [pool = state_, first, last](const Queue& queue, std::size_t size) {
    if (detail::state_of(queue) != pool->queue) {
      detail::throw_misuse({"the pool belongs to another queue"});
    }
    if (size == 0) return Buffer(queue, 0);
    detail::expect_allocation(queue.device(), size);
    auto buffer = std::make_shared<detail::BufferState>(*pool->queue, size);
    buffer->reservation = std::make_shared<detail::Reservation>(
        detail::Reservation{pool, pool->queue.get(), first, last});
    const std::lock_guard<std::mutex> guard(pool->lock);
    // Buffers that are never used would otherwise pile up.
    if (pool->waiting.size() == pool->waiting.capacity()) pool->remove_expired();
    pool->waiting.push_back(buffer);
    return Buffer(buffer);
  };
}

Pool::Statistics Pool::statistics() const {
  const std::lock_guard<std::mutex> guard(state_->lock);
  state_->assign_storage();
  Statistics statistics;
  for (const detail::PoolState::Block& block : state_->blocks) {
    ++statistics.blocks;
    statistics.allocated += block.size;
    statistics.buffers += block.suballocations.size();
    for (const detail::PoolState::Suballocation& suballocation : block.suballocations)
      statistics.requested += suballocation.size;
  }
  return statistics;
}

void Pool::trim() const {
  const std::lock_guard<std::mutex> guard(state_->lock);
  state_->remove_expired();
  state_->blocks.remove_if([](const auto& block) { return block.suballocations.empty(); });
}

}  // namespace gpushim::compute
