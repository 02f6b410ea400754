// Objects can be destroyed at any time, and that neither waits nor disturbs other work.
#include <gpushim/cuda.hpp>
#include <gpushim/hip.hpp>
#include <gpushim/opencl.hpp>

#include <algorithm>
#include <random>

#include "compute/machine.hpp"

namespace gpushim::test {
namespace {

// Creates, uses and destroys pool buffers and overlapping regions in a random order.
class Churn {
 public:
  Churn(const Ready& machine, const gc::Program& program, unsigned seed)
      : runs_kernels_(!machine.simulation),
        queue_(machine.queue),
        program_(program),
        random_(seed),
        pool_(queue_) {}

  void run() {
    for (int turn = 0; turn < 40; ++turn) {
      const std::size_t choice = arrays_.empty() ? 0 : below(10);
      if (choice < 2) {
        create();
      } else if (choice < 5) {
        slice();
      } else if (choice < 8) {
        use();
      } else {
        arrays_.erase(arrays_.begin() + static_cast<long>(below(arrays_.size())));
        if (below(4) == 0) pool_.trim();
      }
    }
    std::ranges::shuffle(arrays_, random_);
    while (!arrays_.empty()) arrays_.pop_back();
    pool_.trim();
    REQUIRE(pool_.statistics().allocated == 0);
  }

 private:
  std::size_t below(std::size_t limit) { return random_() % limit; }

  void create() {
    const std::size_t step = below(6);
    const std::array<gc::Allocator, 4> allocators{nullptr, pool_, pool_.during(step, step),
                                                  pool_.during(step, step + 1)};
    arrays_.emplace_back(queue_, 1 + below(5000), allocators[below(allocators.size())]);
  }

  // Aligned slices are OpenCL's sub-buffers.
  void slice() {
    const gc::Array<int> whole = arrays_[below(arrays_.size())];
    const std::size_t unit = queue_.device().limits.alignment / sizeof(int);
    const std::size_t first = below(whole.size()) / unit * unit;
    arrays_.push_back(whole.slice(first, 1 + below(whole.size() - first)));
  }

  // Half of the time, the work is still queued when the next object goes.
  void use() {
    const gc::Array<int>& array = arrays_[below(arrays_.size())];
    const int mark = static_cast<int>(below(1000));
    const std::size_t by_kernel = runs_kernels_ ? array.size() / 32 * 32 : 0;
    array.fill(queue_, by_kernel == 0 ? mark : -1, gc::Blocking::no);
    program_.kernel("fill")(queue_, {by_kernel}, {32}, array, mark);
    if (below(2) == 0) return;
    std::vector expected(array.size(), by_kernel == 0 ? mark : -1);
    std::fill_n(expected.begin(), by_kernel, mark);
    REQUIRE((array.to_vector(queue_) == expected));
  }

  bool runs_kernels_;
  gc::Queue queue_;
  gc::Program program_;
  std::mt19937 random_;
  gc::Pool pool_;
  std::vector<gc::Array<int>> arrays_;
};

void use_and_destroy(const gc::Queue& queue) {
  const gc::Context context = queue.context();
  const gc::Array<int> array(queue, 4);
  const gc::PinnedArray<int> pinned(context, 4);
  array.read(queue, pinned, gc::Blocking::no);
  gc::Program(context, add_source).kernel("add")(queue, {4}, {}, array, array);
}

}  // namespace

TEST_CASE_METHOD(Ready, "pools, buffers and overlapping regions can be destroyed in any order") {
  const gc::Program program(context, native_fill_source(backend));
  const unsigned seeds = name == "nvidia-opencl"                     ? 3000
                         : name == "oclgrind" || name == "amd-model" ? 3
                                                                     : 40;
  for (unsigned seed = 0; seed < seeds; ++seed) {
    CAPTURE(seed);
    Churn(*this, program, seed).run();
  }
}

TEST_CASE_METHOD(Machine,
                 "NVIDIA's OpenCL gets overlapping sub-buffers back together, newest first") {
  need(gc::Backend::opencl);
  devices[0].platform = "NVIDIA CUDA";
  const gc::Buffer whole(gc::Queue(gc::Context{devices[0]}), 8 * devices[0].limits.alignment);
  std::vector<std::optional<gc::Buffer>> regions;
  std::vector<gc::Handle> made;
  // The first three are a chain of overlaps, and the last lies apart.
  for (const std::size_t first : {0, 1, 2, 5}) {
    const gc::Buffer region = whole.region(first * whole.size() / 8, whole.size() / 4);
    regions.emplace_back(region);
    made.push_back(region.native());
  }
  std::vector<gc::Handle> released;
  const Override noting(GPUSHIM_FUNCTION(opencl, clReleaseMemObject),
                        [&](auto real, cl_mem memory) {
                          released.emplace_back(memory);
                          return real(memory);
                        });
  for (const std::size_t index : {1, 2, 3}) regions[index].reset();
  CHECK(released == std::vector{made[3]});
  regions[0].reset();
  CHECK(released == std::vector{made[3], made[2], made[1], made[0]});
}

TEST_CASE_METHOD(Machine, "NVIDIA's OpenCL does not keep a sub-buffer for every slice there was") {
  need(gc::Backend::opencl);
  devices[0].platform = "NVIDIA CUDA";
  const gc::Queue queue((gc::Context(devices[0])));
  const gc::Array<int> lasting = gc::Array<int>(queue, counting(300)).slice(0, 250);
  int made = 0;
  const Override noting(GPUSHIM_FUNCTION(opencl, clCreateSubBuffer), [&](auto real, auto... rest) {
    ++made;
    return real(rest...);
  });
  for (std::size_t size = 1; size < 200; ++size)
    REQUIRE(lasting.slice(0, size).to_vector(queue) == counting(size));
  CHECK(made < 100);

  // A later slice still gets one for a kernel that needs it.
  const gc::Program program(queue.context(), std::string(add_source) + native_fill_source(backend));
  const gc::Array<int> late = lasting.slice(0, 200);
  program.kernel("fill")(queue, {200}, {}, late, 4);
  program.kernel("add")(queue, {200}, {}, late, late);
  CHECK(late.to_vector(queue) == std::vector(200, 8));
}

TEST_CASE_METHOD(Ready, "an OpenCL GPU's buffer is released once no queue has work") {
  if (backend != gc::Backend::opencl || !device.is_gpu) SKIP("this is about OpenCL's GPUs");
  const gc::Array<int> work(queue, 1);
  int released = 0;
  const Override noting(GPUSHIM_FUNCTION(opencl, clReleaseMemObject),
                        [&](auto real, cl_mem memory) {
                          ++released;
                          return real(memory);
                        });
  work.fill(queue, 1, gc::Blocking::no);
  static_cast<void>(gc::Buffer(gc::Queue(context), 4));
  CHECK(released == 0);
  queue.finish();
  CHECK(released == 1);
  static_cast<void>(gc::Buffer(queue, 4));
  CHECK(released == 2);
}

TEST_CASE_METHOD(Ready, "freeing waits for no queue, and ends when the queues are idle",
                 "[simulated-hip]") {
  Simulation& driver = simulated();
  // A second context of the device shares the driver's context, and so would be waited for too.
  const gc::Queue owner = GENERATE(false, true) ? queue : gc::Queue(gc::Context(device));
  const gc::Queue busy = GENERATE(false, true) ? owner : gc::Queue::wrap(context, owner.native());
  const gc::Array<int> work(busy, 1);
  work.fill(busy, 1, gc::Blocking::no);
  use_and_destroy(gc::Queue::wrap(context, nullptr));
  CHECK(driver.releases_that_wait == 0);
  CHECK(driver.allocated() == 5 * sizeof(int));
  gc::Queue::wrap(context, nullptr).finish();
  busy.finish();
  queue.finish();
  CHECK(driver.allocated() == sizeof(int));
  CHECK(driver.releases_that_wait == 0);
}

TEST_CASE_METHOD(Ready, "freeing a buffer does not wait for a kernel on another queue") {
  if (!is_real_gpu()) SKIP("this needs a kernel that runs while the host goes on");
  const gc::Kernel spin = gc::Program(context, R"(
    GC_KERNEL(spin, GC_GLOBAL unsigned* out) {
      for (unsigned turn = 0; turn < 20000000; ++turn) *out = (*out ^ (*out >> 7)) * 33u + turn;
    })")
                              .kernel("spin");
  const gc::Queue other(context);
  const gc::Array<unsigned> out(queue, 1);
  std::optional<gc::Array<int>> used(std::in_place, other, counting(1 << 20));
  spin(queue, {1}, {1}, out);
  const gc::Event end = queue.record();
  used.reset();
  CHECK_FALSE(end.done());
}

TEST_CASE_METHOD(Ready,
                 "an allocation waits for freed memory if there is much, or too little else") {
  Simulation& driver = simulated();
  const std::size_t size = GENERATE_REF(std::size_t{1000}, device.memory / 15);
  if (size == 1000) driver.free_memory = 1500;
  for (int turn = 0; turn < 3; ++turn) {
    gc::Buffer(queue, size).region(0, 1).fill(queue, "a", 1, gc::Blocking::no);
    CHECK(driver.allocated() == size);
  }
}

TEST_CASE_METHOD(Ready, "a wrapped stream with none of the layer's work is left alone") {
  simulated();
  std::optional<gc::Queue> owner(std::in_place, context);
  const gc::Queue wrapped = gc::Queue::wrap(context, owner->native());
  std::optional<gc::Array<int>> array(std::in_place, wrapped, counting(3));
  owner.reset();
  array.reset();
  CHECK(simulated().allocated() == 0);
}

TEST_CASE_METHOD(Ready, "destroying objects does not break a graph capture", "[simulated-hip]") {
  if (backend == gc::Backend::opencl) SKIP("OpenCL has no capture");
  // The layer knows the first stream, and not the second.
  const bool is_known = GENERATE(true, false);
  gc::Handle stream = queue.native();
  CUstream cuda_stream = nullptr;
  hipStream_t hip_stream = nullptr;
  CUcontext current = backend == gc::Backend::cuda ? context.native(device) : gc::Handle();
  if (backend == gc::Backend::cuda) {
    cuda::check(cuda::cuCtxPushCurrent(current));
    cuda::check(cuda::cuStreamCreate(&cuda_stream, CU_STREAM_NON_BLOCKING));
    if (!is_known) stream = cuda_stream;
  } else {
    hip::check(hip::hipStreamCreateWithFlags(&hip_stream, hipStreamNonBlocking));
    if (!is_known) stream = hip_stream;
  }
  std::optional<gc::Buffer> buffer(std::in_place, queue, 1024);
  std::optional<gc::PinnedArray<int>> pinned(std::in_place, context, 4);
  std::optional<gc::Program> program(std::in_place, context, add_source);
  const auto destroy = [&] {
    buffer.reset();
    pinned.reset();
    program.reset();
  };

  if (simulation) {
    simulation->capturing = stream;
    destroy();
    simulation->capturing = nullptr;
    CHECK(simulation->allocated() == (is_known ? 1024 : 0));
  } else if (backend == gc::Backend::cuda) {
    CUgraph graph = nullptr;
    cuda::check(cuda::cuStreamBeginCapture(stream, CU_STREAM_CAPTURE_MODE_GLOBAL));
    destroy();
    REQUIRE(cuda::cuStreamEndCapture(stream, &graph) == CUDA_SUCCESS);
    cuda::check(cuda::cuGraphDestroy(graph));
  } else {
    hipGraph_t graph = nullptr;
    hip::check(hip::hipStreamBeginCapture(stream, hipStreamCaptureModeGlobal));
    destroy();
    REQUIRE(hip::hipStreamEndCapture(stream, &graph) == hipSuccess);
    hip::check(hip::hipGraphDestroy(graph));
  }
  if (backend == gc::Backend::hip) return hip::check(hip::hipStreamDestroy(hip_stream));
  cuda::check(cuda::cuStreamDestroy(cuda_stream));
  cuda::check(cuda::cuCtxPopCurrent(&current));
}

}  // namespace gpushim::test
