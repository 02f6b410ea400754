#include "deferred_releases.hpp"

#include <utility>

#include "../failure.hpp"

namespace gpushim::compute::detail {

DeferredReleases::DeferredReleases(const std::vector<Device>& devices, Queues queues)
    : devices_(devices), queues_(std::move(queues)), pending_(devices.size()) {}

DeferredReleases::~DeferredReleases() {
  for (const Pending& pending : pending_) pending.run();
}

void DeferredReleases::add(DeviceIndex device_index, std::size_t bytes,
                           std::function<void()> release) {
  put(device_index, {bytes, {std::move(release)}});
  run_if_idle();
}

void DeferredReleases::run_if_idle() {
  for (DeviceIndex device_index = 0; device_index < pending_.size(); ++device_index) {
    // Taken first, so that nothing which is added after the check gets released.
    Pending taken = take(device_index);
    if (taken.releases.empty()) continue;
    if (queues_.are_busy(device_index)) {
      put(device_index, std::move(taken));
    } else {
      taken.run();
    }
  }
}

bool DeferredReleases::wait_and_run(DeviceIndex device_index) {
  return wait_and_run(device_index, take(device_index));
}

void DeferredReleases::before_allocating(DeviceIndex device_index) {
  run_if_idle();
  wait_and_run(device_index, take(device_index, devices_[device_index].memory / 16));
}

void DeferredReleases::Pending::run() const {
  for (const auto& release : releases) ignoring_failure(release);
}

DeferredReleases::Pending DeferredReleases::take(DeviceIndex device_index,
                                                 std::uint64_t least_bytes) {
  const std::lock_guard<std::mutex> guard(lock_);
  Pending& pending = pending_[device_index];
  return pending.bytes >= least_bytes ? std::exchange(pending, {}) : Pending{};
}

void DeferredReleases::put(DeviceIndex device_index, Pending more) {
  const std::lock_guard<std::mutex> guard(lock_);
  Pending& pending = pending_[device_index];
  pending.bytes += more.bytes;
  pending.releases.splice(pending.releases.end(), more.releases);
}

bool DeferredReleases::wait_and_run(DeviceIndex device_index, const Pending& taken) const {
  if (taken.releases.empty()) return false;
  queues_.wait(device_index);
  taken.run();
  return true;
}

}  // namespace gpushim::compute::detail
