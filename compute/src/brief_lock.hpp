// A lock that is seldom contended and briefly held. A std::mutex would add 1% to PoCL's launch.
#pragma once

#include <atomic>
#include <chrono>
#include <thread>

#include "hints.hpp"

namespace gpushim::compute::detail {

class BriefLock {
 public:
  void lock() {
    if (!try_lock()) wait_and_lock();
  }

  void unlock() { is_held_.store(false, std::memory_order_release); }

 private:
  bool try_lock() { return !is_held_.exchange(true, std::memory_order_acquire); }

  GPUSHIM_RARE void wait_and_lock() {
    for (int turn = 0; turn < 100; ++turn) {
      std::this_thread::yield();
      if (try_lock()) return;
    }
    // The holder is blocked in the driver, or needs this core.
    while (!try_lock()) std::this_thread::sleep_for(std::chrono::microseconds(100));
  }

  std::atomic<bool> is_held_{false};
};

}  // namespace gpushim::compute::detail
