// memory DEVICE: names, and microseconds through the compute layer and for its floor. The floors of
// the transfers and the allocations are CUDA's own calls, on the first GPU.
#include <gpushim/compute.hpp>
#include <gpushim/cuda.hpp>

#include <algorithm>
#include <functional>
#include <iostream>

#include "clock.h"

namespace {

namespace gc = gpushim::compute;
namespace cu = gpushim::cuda;

constexpr std::size_t size = std::size_t{64} << 20U;

// Prints the median times of two actions, which take turns.
void compare(const char* name, int repeats, const std::function<void()>& ours,
             const std::function<void()>& floor) {
  std::array<std::vector<double>, 2> times;
  for (int round = 0; round < 21; ++round) {
    for (const std::size_t side : {0U, 1U}) {
      const double start = nanoseconds();
      for (int turn = 0; turn < repeats; ++turn) (side == 0 ? ours : floor)();
      times[side].push_back((nanoseconds() - start) / 1e3 / repeats);
    }
  }
  std::cout << name;
  for (std::vector<double>& each : times) {
    std::sort(each.begin(), each.end());
    std::cout << ' ' << each[each.size() / 2];
  }
  std::cout << '\n';
}

void compare_transfers(const gc::Queue& queue, CUstream stream) {
  const gc::PinnedArray<char> pinned(queue.context(), size);
  const gc::Array<char> array(queue, size);
  void* host = nullptr;
  CUdeviceptr memory = 0;
  cu::check(cu::cuMemAllocHost(&host, size));
  cu::check(cu::cuMemAlloc(&memory, size));
  compare(
      "write", 1, [&] { array.write(queue, pinned); },
      [&] {
        cu::check(cu::cuMemcpyHtoDAsync(memory, host, size, stream));
        cu::check(cu::cuStreamSynchronize(stream));
      });
  compare(
      "read", 1, [&] { array.read(queue, pinned); },
      [&] {
        cu::check(cu::cuMemcpyDtoHAsync(host, memory, size, stream));
        cu::check(cu::cuStreamSynchronize(stream));
      });
  cu::check(cu::cuMemFree(memory));
  cu::check(cu::cuMemFreeHost(host));
}

// A copy and a kernel that take about as long, on two queues and then on one.
void compare_overlap(const gc::Queue& queue) {
  const gc::Kernel spin = gc::Program(queue.context(), R"(
    GC_KERNEL(spin, GC_GLOBAL float* out) {
      float x = *out;
      for (int turn = 0; turn < 500000; ++turn) x = x * 0.5f + 1;
      *out = x;
    })")
                              .kernel("spin");
  const gc::Queue other(queue.context());
  const gc::PinnedArray<char> pinned(queue.context(), size);
  const gc::Array<char> array(queue, size);
  const gc::Array<float> out(queue, std::vector{0.F});
  const auto both = [&](const gc::Queue& for_copy) {
    spin(queue, {1}, {1}, out);
    array.write(for_copy, pinned, gc::Blocking::no);
    for_copy.finish();
    queue.finish();
  };
  compare("overlap", 1, [&] { both(other); }, [&] { both(queue); });
}

void compare_allocations(const gc::Queue& queue, CUstream stream) {
  CUmemoryPool native_pool = nullptr;
  cuuint64_t keep_all = ~cuuint64_t{0};
  cu::check(cu::cuDeviceGetDefaultMemPool(&native_pool, 0));
  cu::check(cu::cuMemPoolSetAttribute(native_pool, CU_MEMPOOL_ATTR_RELEASE_THRESHOLD, &keep_all));
  const gc::Pool pool(queue);
  // Asking for the handle makes the pool place the buffer.
  compare(
      "allocation", 100, [&] { static_cast<void>(pool(queue, size).native()); },
      [&] {
        CUdeviceptr memory = 0;
        cu::check(cu::cuMemAllocAsync(&memory, size, stream));
        cu::check(cu::cuMemFreeAsync(memory, stream));
      });
}

}  // namespace

int main(int argc, char** argv) try {
  if (argc != 2) return 2;
  const gc::Queue queue((gc::Context(gc::find_device(argv[1]))));
  const gc::Queue raw((gc::Context(gc::find_device("cuda"))));
  cu::check(cu::cuCtxSetCurrent(raw.context().native(raw.device())));
  compare_transfers(queue, raw.native());
  compare_overlap(queue);
  compare_allocations(queue, raw.native());
  return 0;
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
