// What the public objects share with their copies, and the checks of what belongs together.
#pragma once

#include <atomic>
#include <map>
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

  // Throws if the device is not one of its own.
  [[nodiscard]] Seat seat_of(const Device& device) const;
};

// Something on one device of a context.
class Resident {
 public:
  Resident(std::shared_ptr<ContextState> owner, Seat place)
      : context(std::move(owner)), seat(place), device_(&driver().devices[seat]) {}

  [[nodiscard]] Driver& driver() const { return *context->driver; }

  // At one address for all that share a context and a device.
  [[nodiscard]] const Device& device() const { return *device_; }

  const std::shared_ptr<ContextState> context;
  const Seat seat;

 private:
  const Device* device_;
};

struct QueueState : Resident {
  NativeQueue queue;
};

struct EventState : Resident {
  OnDevice event;
};

// A pool's promise of storage to a buffer and its regions.
struct Lease {
  std::shared_ptr<PoolState> pool;
  const QueueState* queue;
  std::size_t first_step;
  std::size_t last_step;

  [[nodiscard]] bool is_live_with(const Lease& other) const {
    return first_step <= other.last_step && other.first_step <= last_step;
  }
};

struct BufferState : Resident {
  BufferState(const Resident& home, std::size_t bytes) : Resident(home), size(bytes) {}

  void settle(Place start, Owned memory) {
    place = std::move(start);
    handle = std::move(memory);
    native = handle.get();
    has_storage.store(true, std::memory_order_release);
  }

  // Gives a pool's buffer its storage, if it has none yet.
  BufferState& settled() {
    if (!has_storage.load(std::memory_order_acquire)) settle_pool();
    return *this;
  }

  [[nodiscard]] bool is_usable_on(const QueueState& queue) const {
    return &device() == &queue.device() && (!lease || lease->queue == &queue);
  }

  // Throws the reason why it is not.
  [[noreturn]] void refuse(const QueueState& queue, const std::string& subject) const;

  // Whether a pool may have put the two in the same place.
  [[nodiscard]] bool may_share_with(const BufferState& other) const {
    return lease && other.lease && lease->pool == other.lease->pool &&
           !lease->is_live_with(*other.lease);
  }

  const std::size_t size;
  Place place;
  Owned handle;
  void* native = nullptr;  // Kernels take its address.
  std::shared_ptr<const Lease> lease;
  std::atomic<bool> has_storage{false};

 private:
  void settle_pool() const;
};

// A program on one device.
struct Module {
  Owned handle;
  Owned foldable;  // In OpenCL a second build, made when a launch first needs it.
  std::map<std::string, Buffer> constants;
};

struct KernelState {
  ProgramState* program;
  std::vector<Function> functions;  // By seat; empty where the program is not built.
  std::map<Seat, Function> foldable;
};

struct ProgramState {
  std::shared_ptr<ContextState> context;
  std::string text;
  Program::Options options;
  std::string log;
  std::vector<Module> modules;  // By seat; empty where it is not built.
  std::mutex kernels_lock;
  std::map<std::string, KernelState, std::less<>> kernels;

  const Function& foldable(KernelState& kernel, Seat seat);

  // Each throws unless the program was built for that device.
  [[nodiscard]] Seat seat_of(const Resident& user) const {
    if (user.context != context || !modules[user.seat].handle) refuse(user);
    return user.seat;
  }
  [[nodiscard]] Seat seat_of(const Device& device) const {
    return seat_of(Resident{context, context->seat_of(device)});
  }

 private:
  [[noreturn]] void refuse(const Resident& user) const;
};

}  // namespace gpushim::compute::detail
