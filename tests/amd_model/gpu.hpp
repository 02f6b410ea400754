// A model of an AMD GPU, which ROCm 7.2's runtime drives in place of the kernel driver. It reads
// the packets that the runtime queues, but it executes no GPU instruction. docs/testing.md
// describes it.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <string>

namespace amd_model {

using Address = std::uint64_t;

// Ends the process, as a fault on a real GPU does.
[[noreturn]] void fault(const std::string& reason);

// The time in the units of the GPU's clock.
std::uint64_t timestamp();

struct Gpu {
  // What the GPU sees at that address.
  template <typename Type>
  [[nodiscard]] Type& at(Address address) const {
    return *reinterpret_cast<Type*>(aperture + address);
  }

  // Whether the runtime has mapped that address for the GPU.
  [[nodiscard]] bool can_read(Address address) const;

  std::byte* aperture = nullptr;
  std::function<void(unsigned event)> interrupt;
};

// A queue's ring buffer, as the runtime describes it.
struct Ring {
  Address start;
  Address write_index;
  Address read_index;
  void* doorbell;
  std::uint32_t bytes;
  std::uint32_t type;
};

// Each runs the ring's next packet. It returns false if there is none, or if the packet must wait.
bool run_aql_packet(const Gpu& gpu, const Ring& ring);
bool run_sdma_packet(const Gpu& gpu, const Ring& ring);

}  // namespace amd_model
