// The state behind contexts, queues and buffers, and the checks that two objects can be used
// together.
#pragma once

#include <atomic>
#include <memory>
#include <mutex>

#include "driver.hpp"

namespace gpushim::compute::detail {

template <typename State>
const std::shared_ptr<State>& state_of(const Shared<State>& object) {
  return gpushim_detail_state(object);
}

struct ContextState {
  std::shared_ptr<Driver> driver;

  // Throws if the device is not in this context.
  [[nodiscard]] DeviceIndex device_index_of(const Device& device) const;
};

// The base of queues, events and buffers, which each belong to one device of one context.
class DeviceObject {
 public:
  DeviceObject(std::shared_ptr<ContextState> owner, DeviceIndex index)
      : context(std::move(owner)), device_index(index), device_(&driver().devices[device_index]) {}

  [[nodiscard]] Driver& driver() const { return *context->driver; }

  // Two objects have the same context and device exactly if this returns the same address.
  [[nodiscard]] const Device& device() const { return *device_; }

  const std::shared_ptr<ContextState> context;
  const DeviceIndex device_index;

 private:
  const Device* device_;
};

struct QueueState : DeviceObject {
  QueueState(std::shared_ptr<ContextState> owner, NativeQueue native)
      : DeviceObject(std::move(owner), native.device_index), queue(std::move(native)) {}

  const NativeQueue queue;
  std::mutex strided_copies_lock;
  std::optional<Program> strided_copies;  // Built for the first copy of an ArrayView.
};

struct EventState : DeviceObject {
  DeviceHandle event;
};

// When a pool's buffer needs storage of its own. The buffer's regions share it.
struct Lifetime {
  enum class Kind {
    whole,  // For as long as it exists.
    steps,  // From first_step to last_step.
    named   // Whenever a buffer does that it names, or that names it.
  };

  Kind kind = Kind::whole;
  std::size_t first_step = 0;
  std::size_t last_step = 0;
  std::vector<std::uint64_t> conflicts;  // Reservations' ids.
};

struct Reservation {
  std::shared_ptr<PoolState> pool;
  const QueueState* queue;
  std::uint64_t id;
  Lifetime lifetime;

  [[nodiscard]] bool is_live_with(const Reservation& other) const;
};

struct BufferState : DeviceObject {
  BufferState(const DeviceObject& where, std::size_t bytes) : DeviceObject(where), size(bytes) {}

  void set_storage(MemoryLocation start, Owned memory) {
    location = std::move(start);
    handle = std::move(memory);
    native = handle.get();
    is_sub_buffer =
        device().backend == Backend::opencl && handle != location.allocation && size != 0;
    has_storage.store(true, std::memory_order_release);
  }

  // Gives a pool's buffer its storage, if it has none yet.
  BufferState& with_storage() {
    if (!has_storage.load(std::memory_order_acquire)) request_pool_storage();
    return *this;
  }

  [[nodiscard]] bool is_usable_on(const QueueState& queue) const {
    return &device() == &queue.device() && (!reservation || reservation->queue == &queue);
  }

  // Throws the reason why is_usable_on() is false. The message calls the buffer `subject`.
  [[noreturn]] void throw_not_usable_on(const QueueState& queue, const std::string& subject) const;

  // Where a copy or a fill finds the bytes. OpenCL does not define using a buffer while its
  // sub-buffer is in use, so a region goes through its own handle if it has one.
  [[nodiscard]] MemoryLocation own_location() {
    return with_storage().handle ? MemoryLocation{device_index, handle, 0} : location;
  }

  // Returns null for a region that can have no handle. The buffer must have its storage.
  void* const* native_address() {
    return is_sub_buffer && !handle ? late_native_address() : &native;
  }

  // Both buffers must have their storage.
  [[nodiscard]] bool overlaps(const BufferState& other) const {
    return location.allocation == other.location.allocation &&
           location.offset < other.location.offset + other.size &&
           other.location.offset < location.offset + size;
  }

  // Whether a pool may have given the two buffers the same storage.
  [[nodiscard]] bool may_share_with(const BufferState& other) const {
    return reservation && other.reservation && reservation->pool == other.reservation->pool &&
           !reservation->is_live_with(*other.reservation);
  }

  const std::size_t size;
  MemoryLocation location;
  Owned handle;                // Null if the buffer is empty, or if Driver::region gave none.
  void* native = nullptr;      // A copy of handle.get(), because a launch needs its address.
  bool is_sub_buffer = false;  // Whether it is a part of an OpenCL buffer.
  std::shared_ptr<const Reservation> reservation;  // Null unless the buffer is from a pool.
  std::atomic<bool> has_storage{false};

 private:
  void request_pool_storage() const;
  void* const* late_native_address();

  // For a region that got no handle at first, and has needed one since.
  std::mutex late_lock_;
  Owned late_handle_;
  void* late_native_ = nullptr;
};

}  // namespace gpushim::compute::detail
