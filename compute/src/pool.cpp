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
  void free_empty_blocks();

  const std::shared_ptr<QueueState> queue;
  std::mutex lock;
  std::list<Block> blocks;
  std::vector<std::weak_ptr<BufferState>> waiting;  // Buffers that have no storage yet.
  std::uint64_t next_id = 0;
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
  PoolState::Block* block;
  std::size_t offset;
  Owned handle;
};

Placement plan_placement(std::list<PoolState::Block>& blocks,
                         const std::shared_ptr<BufferState>& buffer) {
  for (auto block = blocks.begin();; ++block) {
    if (block == blocks.end()) block = blocks.emplace(block);
    if (block->memory && block->size < buffer->size) continue;
    const std::size_t offset = lowest_offset(*block, *buffer);
    const std::size_t end = offset + buffer->size;
    if (end > (block->memory ? block->size : buffer->device().limits.allocation)) continue;
    block->size = std::max(block->size, end);
    block->suballocations.push_back({buffer->reservation, offset, buffer->size});
    return {buffer, &*block, offset, nullptr};
  }
}

Buffer reserve(const std::shared_ptr<PoolState>& pool, const Lifetime& lifetime, const Queue& queue,
               std::size_t size) {
  if (state_of(queue) != pool->queue) throw_misuse({"the pool belongs to another queue"});
  if (size == 0) return {queue, 0};
  expect_allocation(queue.device(), size);
  auto buffer = std::make_shared<BufferState>(*pool->queue, size);
  const std::lock_guard<std::mutex> guard(pool->lock);
  buffer->reservation = std::make_shared<Reservation>(
      Reservation{pool, pool->queue.get(), pool->next_id++, lifetime});
  // Buffers that are never used would otherwise pile up.
  if (pool->waiting.size() == pool->waiting.capacity()) pool->remove_expired();
  pool->waiting.push_back(buffer);
  return Buffer(buffer);
}

Allocator allocator_of(const std::shared_ptr<PoolState>& pool, const Lifetime& lifetime) {
  return [=](const Queue& queue, std::size_t size) { return reserve(pool, lifetime, queue, size); };
}

}  // namespace

bool Reservation::is_live_with(const Reservation& other) const {
  if (id == other.id || lifetime.kind != other.lifetime.kind) return true;
  const auto names = [](const Reservation& one, const Reservation& another) {
    const std::vector<std::uint64_t>& ids = one.lifetime.conflicts;
    return std::find(ids.begin(), ids.end(), another.id) != ids.end();
  };
  if (lifetime.kind == Lifetime::Kind::named) return names(*this, other) || names(other, *this);
  return lifetime.kind == Lifetime::Kind::whole ||
         (lifetime.first_step <= other.lifetime.last_step &&
          other.lifetime.first_step <= lifetime.last_step);
}

void PoolState::free_empty_blocks() {
  blocks.remove_if([](const Block& block) { return block.suballocations.empty(); });
}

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

  std::vector<Placement> placements;
  placements.reserve(largest_first.size());
  try {
    for (const auto& entry : largest_first) {
      placements.push_back(plan_placement(blocks, entry.second));
    }
    // If the pool must grow, its empty blocks are too small. A growing buffer leaves one each time.
    if (!blocks.empty() && !blocks.back().memory) free_empty_blocks();
    for (Block& block : blocks) {
      if (!block.memory) block.memory = allocate(*queue, block.size);
    }
    for (auto& [buffer, block, offset, handle] : placements) {
      handle = buffer->size == block->size
                   ? block->memory
                   : queue->driver().region({queue->device_index, block->memory, offset},
                                            buffer->size, false);
    }
  } catch (...) {
    // The buffers still wait, and a later use tries again. Theirs are their blocks' last entries.
    for (const Placement& placement : placements) placement.block->suballocations.pop_back();
    free_empty_blocks();
    throw;
  }
  for (const auto& [buffer, block, offset, handle] : placements) {
    buffer->set_storage({queue->device_index, block->memory, offset}, handle);
  }
  waiting.clear();
}

void BufferState::request_pool_storage() const {
  const std::lock_guard<std::mutex> guard(reservation->pool->lock);
  reservation->pool->assign_storage();
}

}  // namespace detail

Pool::Pool(const Queue& queue)
    : Shared(std::make_shared<detail::PoolState>(detail::state_of(queue))) {}

Buffer Pool::operator()(const Queue& queue, std::size_t size) const {
  return detail::reserve(state_, {}, queue, size);
}

Allocator Pool::during(std::size_t first, std::size_t last) const {
  if (first > last)
    detail::throw_misuse({"a buffer cannot be live from step ", first, " back to ", last});
  return detail::allocator_of(state_, {detail::Lifetime::Kind::steps, first, last, {}});
}

Allocator Pool::apart_from(const std::vector<Buffer>& others) const {
  detail::Lifetime lifetime{detail::Lifetime::Kind::named, 0, 0, {}};
  for (const Buffer& other : others) {
    // A buffer from elsewhere has storage of its own anyway.
    const auto& reservation = detail::state_of(other)->reservation;
    if (reservation && reservation->pool == state_) lifetime.conflicts.push_back(reservation->id);
  }
  return detail::allocator_of(state_, lifetime);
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
  state_->free_empty_blocks();
}

}  // namespace gpushim::compute
