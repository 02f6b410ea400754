// Counts the bytes of a large input on CUDA, HIP or OpenCL. The input goes to the device in chunks,
// and one queue copies a chunk while the other counts the chunk before it.
#include <gpushim/compute.hpp>

#include <algorithm>
#include <cstdint>
#include <iostream>
#include <random>
#include <vector>

namespace gc = gpushim::compute;

namespace {

constexpr std::size_t bins = 256;
constexpr std::size_t chunk_size = std::size_t{1} << 20U;

// Each group counts in its local memory first, where atomics are cheap.
constexpr const char* source = R"(
GC_KERNEL(count, GC_GLOBAL uint32_t* totals, GC_GLOBAL const uint8_t* bytes, uint32_t size) {
  GC_SHARED uint32_t counts[256];
  for (uint32_t bin = GC_LOCAL_ID(0); bin < 256; bin += GC_LOCAL_SIZE(0)) counts[bin] = 0;
  GC_BARRIER();
  for (uint32_t i = GC_GLOBAL_ID(0); i < size; i += GC_GLOBAL_SIZE(0)) {
    GC_ATOMIC_ADD(&counts[bytes[i]], 1);
  }
  GC_BARRIER();
  for (uint32_t bin = GC_LOCAL_ID(0); bin < 256; bin += GC_LOCAL_SIZE(0)) {
    GC_ATOMIC_ADD(&totals[bin], counts[bin]);
  }
})";

// What one chunk needs while it is on its way.
struct Lane {
  explicit Lane(const gc::Context& context)
      : queue(context), staged(context, chunk_size), chunk(queue, chunk_size), totals(queue, bins) {
    totals.fill(queue, 0);
  }

  gc::Queue queue;
  gc::PinnedArray<std::uint8_t> staged;  // Only a copy from pinned memory can overlap a kernel.
  gc::Array<std::uint8_t> chunk;
  gc::Array<std::uint32_t> totals;
};

std::vector<std::uint32_t> histogram(const gc::Context& context,
                                     const std::vector<std::uint8_t>& input) {
  const gc::Kernel count = gc::Program(context, source).kernel("count");
  const std::vector<Lane> lanes{Lane(context), Lane(context)};
  for (std::size_t start = 0; start < input.size(); start += chunk_size) {
    const Lane& lane = lanes[start / chunk_size % lanes.size()];
    const std::size_t size = std::min(chunk_size, input.size() - start);
    lane.queue.finish();  // Its last chunk must be out of the pinned memory.
    std::copy_n(&input[start], size, lane.staged.begin());
    lane.chunk.buffer().write(lane.queue, lane.staged.data(), size, 0, gc::Blocking::no);
    count(lane.queue, {64 * 128}, {128}, lane.totals, lane.chunk, static_cast<std::uint32_t>(size));
  }

  std::vector<std::uint32_t> totals(bins);
  for (const Lane& lane : lanes) {
    const std::vector<std::uint32_t> part = lane.totals.to_vector(lane.queue);
    for (std::size_t bin = 0; bin < bins; ++bin) totals[bin] += part[bin];
  }
  return totals;
}

}  // namespace

// Usage: histogram [CUDA | HIP | OpenCL | a device's name or number]
int main(int argc, char** argv) try {
  const gc::Device device = argc > 1 ? gc::find_device(argv[1]) : gc::default_device();
  std::vector<std::uint8_t> input(5'000'000);
  std::vector<std::uint32_t> on_cpu(bins);
  std::minstd_rand random(1);
  for (std::uint8_t& byte : input) {
    byte = static_cast<std::uint8_t>(random());
    ++on_cpu[byte];
  }

  const bool agrees = histogram(gc::Context(device), input) == on_cpu;
  std::cout << gc::name(device.backend) << ": the histogram of " << input.size() << " bytes "
            << (agrees ? "matches" : "differs from") << " the CPU's\n";
  return agrees ? 0 : 1;
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
