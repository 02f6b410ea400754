// A simulated CUDA or HIP driver with two devices, made of overrides. It copies memory only when
// the host waits for a queue, and it runs no kernel. The compilers are the real ones.
// AMD's real runtime runs most of the suite, so simulated HIP runs only the tests that need a
// second device or a fault. Those are tagged [simulated-hip].
#pragma once

#include <gpushim/compute.hpp>
#include <gpushim/override.hpp>

#include <deque>
#include <functional>
#include <list>
#include <map>
#include <mutex>

#include "support/process.hpp"

namespace gpushim::test {

class Simulation {
 public:
  struct Launch {
    int device;
    std::array<unsigned, 3> groups;
    std::array<unsigned, 3> local;
  };

  // CUDA and HIP give these statuses the same numbers.
  enum Code {
    success = 0,
    invalid_value = 1,
    out_of_memory = 2,
    invalid_image = 200,
    invalid_context = 201,
    not_found = 500,
    not_ready = 600,
    launch_failed = 719
  };

  static constexpr std::array model_numbers{"4090", "4091"};  // The end of each device's name.
  static constexpr float elapsed_seconds = 0.25F;             // Between any two events.

  explicit Simulation(compute::Backend backend);

  // Lists each leaked object, and each call that a driver would have refused or crashed on.
  [[nodiscard]] Words violations() const;

  // Returns the calling thread's device, or -1 if no CUDA context is current.
  [[nodiscard]] int current_device() const;

  // The bytes of device memory that are in use.
  [[nodiscard]] std::size_t allocated() const;

  int device_count = 2;
  std::size_t free_memory = ~std::size_t{0};  // When nothing is allocated.
  std::array<const char*, 2> architectures{"gfx90a:xnack-", "gfx1100"};
  compute::Handle capturing;  // A stream that is capturing a graph, in the strictest mode.
  int driver_version = 13000;
  std::pair<int, int> capability{9, 0};
  // After this many calls, one fails with out_of_memory. Clean-up calls are not counted.
  int calls_before_failure = -1;
  bool is_lost = false;  // Makes every call fail.
  int loads_to_refuse = 0;
  bool launch_needs_context = false;

  int releases_that_wait = 0;
  int refused_launches = 0;
  std::vector<Launch> launches;
  std::vector<std::string> images;

 private:
  struct Object {
    std::string kind;
    int device;
    std::string bytes;                           // An allocation's contents.
    std::map<std::string, std::string> symbols;  // A module's symbols and their storage.
    bool is_done = false;                        // Whether an event was reached.
  };

  struct Work {
    compute::Handle stream;
    int device;
    std::function<void()> run;
  };

  // Overrides a function with `body`, if it belongs to the simulated back end.
  template <typename Status, typename Named, typename Body>
  void add(Named function, Body body);
  void add_shared_functions();
  void add_cuda_functions();
  void add_hip_functions();

  compute::Handle create(const std::string& kind, std::size_t size = 0);
  int destroy(compute::Handle handle, const std::string& kind);
  // Finds an object, and records a violation if it is dead or on another device.
  Object* use(compute::Handle handle, const std::string& kind);
  Object* owner_of(compute::Handle address, std::size_t size);
  int enqueue(compute::Handle stream, std::function<void()> run);
  int copy(compute::Handle to, compute::Handle from, std::size_t size, compute::Handle stream,
           const std::vector<std::pair<compute::Handle, int>>& on_devices);
  int finish(const std::function<bool(const Work&)>& is_awaited);
  int load(compute::Handle& module, const void* image);

  static inline thread_local std::vector<int> cuda_stack_;  // The device of each pushed context.
  static inline thread_local int hip_device_ = 0;
  static inline thread_local bool is_relaxed_ = false;  // The thread's capture mode.

  compute::Backend backend_;
  std::mutex lock_;
  std::map<void*, std::unique_ptr<Object>> objects_;
  // The reference count of each primary context. A count's address serves as the CUcontext.
  std::array<int, 2> retained_{};
  std::deque<Work> work_;
  Words violations_;
  std::list<Override> overrides_;
};

}  // namespace gpushim::test
