// The queues of an OpenCL context. OpenCL cannot tell whether a queue is idle, so this goes by the
// work that the layer has queued.
#pragma once

#include <algorithm>
#include <mutex>

#include "opencl.hpp"

namespace gpushim::compute::detail {

class QueueList {
 public:
  // Returns the queue with a `has_work` flag. It stays in the list until it is destroyed.
  NativeQueue add(NativeQueue queue) {
    queue.has_work = std::make_shared<std::atomic<bool>>(false);
    const std::lock_guard<std::mutex> guard(lock_);
    const auto is_gone = [](const Entry& entry) { return entry.queue.expired(); };
    entries_.erase(std::remove_if(entries_.begin(), entries_.end(), is_gone), entries_.end());
    entries_.push_back({queue.handle, queue.has_work});
    return queue;
  }

  bool have_work() {
    const std::lock_guard<std::mutex> guard(lock_);
    return std::any_of(entries_.begin(), entries_.end(), [](const Entry& entry) {
      return *entry.has_work && !entry.queue.expired();
    });
  }

  void finish_all() noexcept {
    ignoring_failure([&] {
      std::unique_lock<std::mutex> guard(lock_);
      const std::vector<Entry> all = entries_;
      guard.unlock();
      for (const auto& [listed, has_work] : all) {
        // Another thread may have cleared the flag and still be waiting, so every queue counts.
        *has_work = false;
        if (const Owned queue = listed.lock()) opencl::clFinish(Handle(queue.get()));
      }
    });
  }

 private:
  struct Entry {
    std::weak_ptr<void> queue;
    std::shared_ptr<std::atomic<bool>> has_work;
  };

  std::mutex lock_;
  std::vector<Entry> entries_;
};

}  // namespace gpushim::compute::detail
