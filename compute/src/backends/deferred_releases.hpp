// GPU drivers wait for the whole device when they free memory or unload a module. So while a queue
// has work, a release is put off until the layer next finds the queues idle.
#pragma once

#include <functional>
#include <list>
#include <mutex>
#include <vector>

#include "../driver.hpp"

namespace gpushim::compute::detail {

class DeferredReleases {
 public:
  // Both concern the queues that may use one device's memory. Neither throws.
  struct Queues {
    std::function<bool(DeviceIndex)> are_busy;
    std::function<void(DeviceIndex)> wait;
  };

  DeferredReleases(const std::vector<Device>& devices, Queues queues);
  DeferredReleases(const DeferredReleases&) = delete;
  DeferredReleases& operator=(const DeferredReleases&) = delete;

  // Runs what is left. By now the driver's own queues have finished.
  ~DeferredReleases();

  void add(DeviceIndex device_index, std::size_t bytes, std::function<void()> release);
  void run_if_idle();

  // Returns whether there was anything to release.
  bool wait_and_run(DeviceIndex device_index);

  // Keeps a program whose queues are never idle from filling the device with what it has freed.
  void before_allocating(DeviceIndex device_index);

 private:
  struct Pending {
    void run() const;

    std::size_t bytes = 0;
    std::list<std::function<void()>> releases;
  };

  Pending take(DeviceIndex device_index, std::uint64_t least_bytes = 0);
  void put(DeviceIndex device_index, Pending more);
  bool wait_and_run(DeviceIndex device_index, const Pending& taken) const;

  const std::vector<Device>& devices_;
  const Queues queues_;
  std::mutex lock_;
  std::vector<Pending> pending_;  // By device index.
};

}  // namespace gpushim::compute::detail
