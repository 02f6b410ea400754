// CUDA and HIP wait for the whole device when they free memory or unload a module. So while a queue
// has work, a release is put off until the layer next finds the queues idle.
#pragma once

#include <algorithm>
#include <atomic>
#include <functional>

#include "stream_list.hpp"

namespace gpushim::compute::detail {

template <typename Api>
class DeferredReleases {
 public:
  // The contexts must outlive this object.
  explicit DeferredReleases(const std::vector<Owned>& contexts)
      : contexts_(contexts), pending_(contexts.size()) {}
  DeferredReleases(const DeferredReleases&) = delete;
  DeferredReleases& operator=(const DeferredReleases&) = delete;

  // By now the driver's own queues have finished.
  ~DeferredReleases() {
    for (DeviceIndex device_index = 0; device_index < pending_.size(); ++device_index) {
      run(device_index, pending_[device_index].releases);
    }
  }

  // From now on, one device's queues may use the memory of another.
  void share_memory() { is_memory_shared_ = true; }

  void add(DeviceIndex device_index, std::size_t bytes, std::function<void()> release) {
    put_back(device_index, {bytes, {std::move(release)}});
    run_if_idle();
  }

  [[nodiscard]] std::size_t bytes(DeviceIndex device_index) {
    const std::lock_guard<std::mutex> guard(lock_);
    return pending_[device_index].bytes;
  }

  void run_if_idle() noexcept {
    for (DeviceIndex device_index = 0; device_index < pending_.size(); ++device_index) {
      ignoring_failure([&] {
        // Taken first, so that nothing which is added after the check gets released.
        Pending taken = take(device_index);
        if (taken.releases.empty()) return;
        bool is_busy = false;
        for_each_user(device_index,
                      [&](Handle context) { is_busy = is_busy || streams().is_busy(context); });
        is_busy ? put_back(device_index, std::move(taken)) : run(device_index, taken.releases);
      });
    }
  }

  void wait_and_run(DeviceIndex device_index) {
    const Pending taken = take(device_index);
    for_each_user(device_index, [](Handle context) { streams().wait(context); });
    run(device_index, taken.releases);
  }

 private:
  using Releases = std::list<std::function<void()>>;

  struct Pending {
    std::size_t bytes = 0;
    Releases releases;
  };

  static StreamList<Api>& streams() { return StreamList<Api>::instance(); }

  Pending take(DeviceIndex device_index) {
    const std::lock_guard<std::mutex> guard(lock_);
    return std::exchange(pending_[device_index], {});
  }

  void put_back(DeviceIndex device_index, Pending more) {
    const std::lock_guard<std::mutex> guard(lock_);
    Pending& pending = pending_[device_index];
    pending.bytes += more.bytes;
    pending.releases.splice(pending.releases.end(), more.releases);
  }

  // A failure is dropped. It means a lost device, and the release must still be tried.
  template <typename Action>
  void in_context(DeviceIndex device_index, const Action& action) noexcept {
    ignoring_failure([&] {
      const Handle context = contexts_[device_index].get();
      const typename Api::ScopedContext current(context);
      const typename Api::OutsideCapture outside;
      action(context);
    });
  }

  // Calls the action for each context whose queues may use that device's memory.
  template <typename Action>
  void for_each_user(DeviceIndex owner, const Action& action) {
    for (DeviceIndex device_index = 0; device_index < contexts_.size(); ++device_index) {
      if (device_index == owner || is_memory_shared_) in_context(device_index, action);
    }
  }

  void run(DeviceIndex device_index, const Releases& releases) noexcept {
    for (const auto& release : releases) {
      in_context(device_index, [&](Handle /*context*/) { release(); });
    }
  }

  const std::vector<Owned>& contexts_;
  std::atomic<bool> is_memory_shared_{false};
  std::mutex lock_;
  std::vector<Pending> pending_;  // By device index.
};

}  // namespace gpushim::compute::detail
