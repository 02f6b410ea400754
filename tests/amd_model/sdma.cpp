// The packets of a copy engine. Each is a row of 32-bit words, and the first holds the opcode.
#include <algorithm>
#include <atomic>
#include <cstring>

#include "gpu.hpp"

namespace amd_model {
namespace {

enum Opcode : std::uint16_t {
  no_operation = 0,
  linear_copy = 1,
  fence = 5,
  trap = 6,
  poll = 8,
  atomic_add = 10,
  constant_fill = 11,
  global_timestamp = 13 + (2U << 8U),
  flush_caches = 17 + (1U << 8U),
};

// Returns the packet's length in words, or 0 if it must wait.
unsigned run_words(const Gpu& gpu, const std::uint32_t* words) {
  const auto wide = [&](int index) { return words[index] | (Address{words[index + 1]} << 32U); };
  const auto byte_count = [&](int index) { return (words[index] & 0x3FFFFFFFU) + 1; };
  switch (const unsigned opcode = words[0] & 0xFFFFU) {
    case no_operation:
      return 1 + (words[0] >> 16U & 0x3FFFU);
    case linear_copy:
      std::memmove(&gpu.at<char>(wide(5)), &gpu.at<char>(wide(3)), byte_count(1));
      return 7;
    case fence:
      std::atomic_ref(gpu.at<std::uint32_t>(wide(1))) = words[3];
      return 4;
    case trap:
      gpu.interrupt(words[1] & 0xFFFFFFFU);
      return 2;
    case poll: {
      const bool polls_register = words[0] >> 31U == 0;
      return polls_register ||
                     (std::atomic_ref(gpu.at<std::uint32_t>(wide(1))) & words[4]) == words[3]
                 ? 6
                 : 0;
    }
    case atomic_add:
      std::atomic_ref(gpu.at<std::uint64_t>(wide(1))) += wide(3);
      return 8;
    case constant_fill:
      std::fill_n(&gpu.at<std::uint32_t>(wide(1)), (byte_count(4) + 3) / 4, words[3]);
      return 5;
    case global_timestamp:
      gpu.at<std::uint64_t>(wide(1)) = timestamp();
      return 3;
    case flush_caches:
      return 5;
    default:
      fault("unknown SDMA packet " + std::to_string(opcode));
  }
}

}  // namespace

bool run_sdma_packet(const Gpu& gpu, const Ring& ring) {
  // These indices count bytes.
  const std::atomic_ref read_index(gpu.at<std::uint64_t>(ring.read_index));
  if (read_index >= std::atomic_ref(gpu.at<std::uint64_t>(ring.write_index))) return false;
  const unsigned length =
      run_words(gpu, &gpu.at<std::uint32_t>(ring.start + (read_index % ring.bytes)));
  read_index += length * sizeof(std::uint32_t);
  return length != 0;
}

}  // namespace amd_model
