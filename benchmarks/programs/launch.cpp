// launch DEVICE ROUNDS: the nanoseconds and allocations of one launch of a portable kernel, of a
// hand-written one through the compute layer, and of that through the vendor's API.
#include <gpushim/compute.hpp>
#include <gpushim/cuda.hpp>
#include <gpushim/hip.hpp>
#include <gpushim/opencl.hpp>

#include <algorithm>
#include <cstdlib>
#include <iostream>
#include <new>

#include "clock.h"

namespace {

namespace gc = gpushim::compute;
namespace cl = gpushim::opencl;
namespace cu = gpushim::cuda;

thread_local long allocations = 0;

constexpr const char* source = R"(
GC_KERNEL(portable, GC_GLOBAL int* a, GC_GLOBAL const int* b, int scale) {
  if (GC_INSIDE()) a[GC_GLOBAL_ID(0)] = scale * b[GC_GLOBAL_ID(0)];
}
#ifdef GC_OPENCL
kernel void plain(global int* a, global const int* b, int scale, ulong count) {
  if (get_global_id(0) < count) a[get_global_id(0)] = scale * b[get_global_id(0)];
}
#else
extern "C" __global__ void plain(int* a, const int* b, int scale, unsigned long long count) {
  const size_t id = size_t(blockIdx.x) * blockDim.x + threadIdx.x;
  if (id < count) a[id] = scale * b[id];
}
#endif)";

constexpr std::size_t items = 256;

// Few enough that the driver's queue never fills.
constexpr int batch = 200;

struct Samples {
  template <typename Launch>
  void take(const gc::Queue& queue, const Launch& launch) {
    const long earlier = allocations;
    const double start = nanoseconds();
    for (int turn = 0; turn < batch; ++turn) launch();
    const double end = nanoseconds();
    allocated = allocations - earlier;
    times.push_back((end - start) / batch);
    queue.finish();
  }

  void print() {
    std::sort(times.begin(), times.end());
    std::cout << times[times.size() / 2] << ' ' << static_cast<double>(allocated) / batch << '\n';
  }

  std::vector<double> times;
  long allocated = 0;
};

// As a program with no layer would: its context stays current, and its queue keeps no times.
void take_raw(Samples& samples, const gc::Queue& queue, gc::Handle kernel, void** arguments) {
  const gc::Device& device = queue.device();
  const gc::Handle native = queue.native();
  if (device.backend == gc::Backend::cuda) {
    cu::check(cu::cuCtxSetCurrent(queue.context().native(device)));
    samples.take(queue, [&] {
      cu::check(cu::cuLaunchKernel(kernel, 1, 1, 1, items, 1, 1, 0, native, arguments, nullptr));
    });
    cu::check(cu::cuCtxSetCurrent(nullptr));
  } else if (device.backend == gc::Backend::hip) {
    samples.take(queue, [&] {
      gpushim::hip::check(gpushim::hip::hipModuleLaunchKernel(kernel, 1, 1, 1, items, 1, 1, 0,
                                                              native, arguments, nullptr));
    });
  } else {
    samples.take(queue, [&] {
      cl::check(cl::clSetKernelArg(kernel, 0, sizeof(void*), arguments[0]));
      cl::check(cl::clSetKernelArg(kernel, 1, sizeof(void*), arguments[1]));
      cl::check(cl::clSetKernelArg(kernel, 2, sizeof(int), arguments[2]));
      cl::check(cl::clSetKernelArg(kernel, 3, sizeof(cl_ulong), arguments[3]));
      cl::check(cl::clEnqueueNDRangeKernel(native, kernel, 1, nullptr, &items, &items, 0, nullptr,
                                           nullptr));
    });
  }
}

gc::Queue raw_queue(const gc::Queue& queue) {
  const gc::Device& device = queue.device();
  if (device.backend != gc::Backend::opencl) return queue;
  cl_command_queue_properties properties = 0;
  cl::check(cl::clGetCommandQueueInfo(queue.native(), CL_QUEUE_PROPERTIES, sizeof properties,
                                      &properties, nullptr));
  if (properties == 0) return queue;
  const gc::Context context = queue.context();
  return gc::Queue::wrap(
      context, cl::clCreateCommandQueue(context.native(device), device.native, 0, nullptr));
}

}  // namespace

void* operator new(std::size_t size) {
  ++allocations;
  if (void* memory = std::malloc(size)) return memory;
  throw std::bad_alloc();
}
[[gnu::noinline]] void operator delete(void* memory) noexcept { std::free(memory); }
[[gnu::noinline]] void operator delete(void* memory, std::size_t /*size*/) noexcept {
  std::free(memory);
}

int main(int argc, char** argv) try {
  if (argc != 3) return 2;
  const gc::Context context(gc::find_device(argv[1]));
  const gc::Queue queue(context);
  const gc::Queue other = raw_queue(queue);
  const gc::Program program(context, source);
  if (allocations == 0) throw std::logic_error("allocations are not being counted");
  const gc::Array<int> a(queue, items);
  const gc::Array<int> b(queue, std::vector(items, 1));
  void* raw_a = a.native();
  void* raw_b = b.native();
  int scale = 3;
  std::uint64_t count = items;
  std::array<void*, 4> arguments{static_cast<void*>(&raw_a), static_cast<void*>(&raw_b), &scale,
                                 &count};

  const gc::Kernel portable = program.kernel("portable");
  const gc::Kernel plain = program.kernel("plain");
  std::array<Samples, 3> samples;
  for (int round = std::stoi(argv[2]); round > 0; --round) {
    samples[0].take(queue, [&] { portable(queue, {items}, {}, a, b, scale); });
    samples[1].take(queue, [&] { plain(queue, {items}, {}, a, b, scale, count); });
    take_raw(samples[2], other, plain.native(queue.device()), arguments.data());
  }
  for (Samples& each : samples) each.print();
  return 0;
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
