// A CUDA or HIP driver with two devices, made of overrides. It moves bytes, but only when a queue
// is waited for, and it runs no kernel. The compilers are the real ones.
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

  explicit Simulation(compute::Backend backend);

  // What is still held, and each call that a driver would have refused or crashed on.
  [[nodiscard]] Words complaints() const;

  // The calling thread's: -1 where CUDA has no context.
  [[nodiscard]] int current_device() const;

  int device_count = 2;
  int driver_version = 13000;
  std::pair<int, int> capability{9, 0};
  int calls_before_failure = -1;  // Then one fails. Those that clean up are not counted.
  bool is_lost = false;           // All fail.
  int loads_to_refuse = 0;
  bool launch_needs_context = false;

  int refused_launches = 0;
  std::vector<Launch> launches;
  std::vector<std::string> images;

 private:
  struct Object {
    std::string kind;
    int device;
    std::string bytes;                           // Of memory.
    std::map<std::string, std::string> symbols;  // Of a module, each with its storage.
    bool is_done = false;                        // Of an event.
  };

  struct Work {
    compute::Handle stream;
    int device;
    std::function<void()> run;
  };

  template <typename Status, typename Named, typename Body>
  void add(Named function, Body body);
  void add_shared_functions();
  void add_cuda_functions();
  void add_hip_functions();

  template <typename Native>
  int create(Native* out, const std::string& kind, std::size_t size = 0);
  int destroy(compute::Handle handle, const std::string& kind);
  Object* use(compute::Handle handle, const std::string& kind);
  Object* holder_of(compute::Handle address, std::size_t size);
  int enqueue(compute::Handle stream, std::function<void()> run);
  int copy(compute::Handle to, compute::Handle from, std::size_t size, compute::Handle stream,
           const std::vector<std::pair<compute::Handle, int>>& on_devices);
  int finish(const std::function<bool(const Work&)>& is_awaited);
  int load(compute::Handle& module, const void* image);

  compute::Backend backend_;
  std::mutex lock_;
  std::map<void*, std::unique_ptr<Object>> objects_;
  std::array<int, 2> retained_{};  // The address of each is its CUcontext.
  std::deque<Work> work_;
  Words faults_;
  std::list<Override> overrides_;
};

}  // namespace gpushim::test
