// The functions that the runtime looks for in the library that HSA_MODEL_LIB names.
#include "gpu.hpp"

#include <sys/uio.h>
#include <unistd.h>

#include <chrono>
#include <cstdio>
#include <cstdlib>
#include <new>
#include <thread>

namespace amd_model {
namespace {

constexpr std::uint32_t sdma_ring = 1;

std::jthread* start_queue(const Gpu* gpu, const Ring* ring) {
  const auto run_packet = ring->type == sdma_ring ? run_sdma_packet : run_aql_packet;
  return new std::jthread([gpu, ring = *ring, run_packet](const std::stop_token& stop) {
    while (!stop.stop_requested()) {
      if (!run_packet(*gpu, ring)) std::this_thread::sleep_for(std::chrono::microseconds(500));
    }
  });
}

void ignore() {}

// Version 0.4 of the runtime's interface to a model. Later releases of ROCm have another.
struct Interface {
  std::uint32_t major = 0;
  std::uint32_t minor = 4;
  Gpu* (*create)() = [] { return new (std::nothrow) Gpu; };
  void (*destroy)() = ignore;
  void (*set_aperture)(Gpu*, std::byte*) = [](Gpu* gpu, std::byte* start) {
    gpu->aperture = start;
  };
  void (*on_allocate)() = ignore;
  void (*on_free)() = ignore;
  void (*set_notifier)() = ignore;
  void (*set_waiter)() = ignore;
  std::jthread* (*add_queue)(const Gpu*, const Ring*) = start_queue;
  void (*set_interrupt)(Gpu*, void (*)(void*, unsigned), void*) = [](Gpu* gpu, auto raise,
                                                                     void* data) {
    gpu->interrupt = [raise, data](unsigned event) { raise(data, event); };
  };
  void (*remove_queue)(Gpu*, std::jthread*) = [](Gpu*, std::jthread* queue) { delete queue; };
};

}  // namespace

void fault(const std::string& reason) {
  std::fprintf(stderr, "GPU model: %s\n", reason.c_str());
  std::abort();
}

std::uint64_t timestamp() {
  using Ticks = std::chrono::duration<std::uint64_t, std::ratio<1, 100'000'000>>;
  return duration_cast<Ticks>(std::chrono::steady_clock::now().time_since_epoch()).count();
}

bool Gpu::can_read(Address address) const {
  constexpr Address aperture_bytes = Address{1} << 38U;
  char byte = 0;
  const iovec to{&byte, 1};
  const iovec from{aperture + address, 1};
  return address < aperture_bytes && process_vm_readv(getpid(), &to, 1, &from, 1, 0) == 1;
}

}  // namespace amd_model

extern "C" const void* get_hsakmt_model_functions() {
  static constexpr amd_model::Interface functions;
  return &functions;
}
