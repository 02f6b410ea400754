#include <gpushim/cuda.hpp>
#include <gpushim/hip.hpp>
#include <gpushim/opencl.hpp>

#include <algorithm>
#include <any>
#include <chrono>
#include <future>
#include <thread>

#include "compute/machine.hpp"

namespace gpushim::test {
namespace {

// Creates an OpenCL queue and wraps it. The wrapper holds the only reference to it.
gc::Queue wrapped_opencl_queue(const gc::Context& context, cl_command_queue_properties properties) {
  const gc::Device& device = context.devices().front();
  cl_command_queue native =
      opencl::clCreateCommandQueue(context.native(device), device.native, properties, nullptr);
  const gc::Queue wrapped = gc::Queue::wrap(context, native);
  opencl::check(opencl::clReleaseCommandQueue(native));
  return wrapped;
}

}  // namespace

TEST_CASE_METHOD(Ready, "an event says when the work before it is done") {
  const std::vector<int> numbers = counting(1000);
  std::vector<int> back(numbers.size());
  const gc::Array<int> array(queue, numbers.size());
  array.write(queue, numbers, gc::Blocking::no);
  array.read(queue, back, gc::Blocking::no);
  const gc::Event event = queue.record();
  if (simulation) {
    CHECK_FALSE(event.done());
    CHECK(back != numbers);
  }
  event.wait();
  CHECK(event.done());
  CHECK(back == numbers);
  if (simulation) CHECK(queue.record().seconds_since(event) == Simulation::elapsed_seconds);
}

TEST_CASE_METHOD(Ready, "events time a launch, and hold another queue until it ends") {
  need_kernels_to_run();
  const std::string kind = GENERATE("own", "wrapped", "wrapped, with profiling");
  CAPTURE(kind);
  if (kind != "own") {
    if (backend != gc::Backend::opencl) return;
    queue = wrapped_opencl_queue(context, kind == "wrapped" ? 0 : CL_QUEUE_PROFILING_ENABLE);
  }
  if (kind == "wrapped" && name != "pocl" && name != "oclgrind") {
    CHECK_REFUSED("CL_QUEUE_PROFILING_ENABLE", queue.record().seconds_since(queue.record()));
    return;
  }
  const gc::Kernel spin = gc::Program(context, R"(
    GC_KERNEL(spin, GC_GLOBAL unsigned* out, unsigned turns) {
      unsigned value = 1;
      for (unsigned turn = 0; turn < turns; ++turn) value = (value ^ (value >> 7)) * 33u + turn;
      *out = value;
    })")
                              .kernel("spin");
  const unsigned turns = name == "oclgrind" ? 20'000 : 20'000'000;
  unsigned expected = 1;
  for (unsigned turn = 0; turn < turns; ++turn)
    expected = ((expected ^ (expected >> 7U)) * 33U) + turn;
  const gc::Array<unsigned> out(queue, 1);
  spin(queue, {1}, {}, out, 1U);
  queue.finish();
  // An event on an idle queue must get the present time, not the time of the queue's last work.
  std::this_thread::sleep_for(std::chrono::milliseconds(100));

  const auto before = std::chrono::steady_clock::now();
  const gc::Event start = queue.record();
  spin(queue, {1}, {}, out, turns);
  const gc::Event end = queue.record();
  const gc::Queue other(context);
  other.wait(end);
  CHECK(out.to_vector(other) == std::vector{expected});
  const double seconds = end.seconds_since(start);
  const std::chrono::duration<double> on_host = std::chrono::steady_clock::now() - before;
  if (name == "amd-model") return;  // The runtime gives a model no clock.
  CHECK(seconds > 0.002);
  CHECK(seconds < on_host.count() * 1.1);
}

TEST_CASE_METHOD(Ready, "threads share a program, a kernel and a queue") {
  if (name == "oclgrind") SKIP("Oclgrind is not safe for threads");
  const gc::Program program(context, add_source);
  const gc::Array<int> ones(queue, std::vector(300, 1));
  const gc::Pool pool(queue);
  std::vector<std::future<std::vector<int>>> results;
  results.reserve(4);
  for (int thread = 0; thread < 4; ++thread) {
    results.push_back(std::async(std::launch::async, [&, thread] {
      const bool shares = thread % 2 == 0;
      const gc::Queue own = shares ? queue : gc::Queue(context);
      const gc::Array<int> sum(own, std::vector(300, thread), shares ? pool.during(0, 0) : nullptr);
      for (int turn = 0; turn < 50; ++turn) {
        program.kernel("add")(own, sum.shape(), {}, sum, ones);
        own.wait(queue.record());
      }
      return sum.to_vector(own);
    }));
  }
  for (int thread = 0; thread < 4; ++thread) {
    CHECK(results[thread].get() == std::vector(300, simulation ? thread : thread + 50));
  }
}

TEST_CASE_METHOD(Machine, "the thread's current CUDA context stays as it was") {
  need(gc::Backend::cuda);
  const auto current = [] {
    CUcontext context = nullptr;
    cuda::check(cuda::cuCtxGetCurrent(&context));
    return context;
  };
  const auto work = [&] {
    const gc::Context context(devices[0]);
    const gc::Queue queue(context);
    const gc::Array<int> array(queue, counting(4));
    gc::Program(context, add_source).kernel("add")(queue, {4}, {}, array, array);
    CHECK_THROWS_AS(gc::Program(context, "broken"), gc::CompileError);
    queue.record().wait();
    return current();
  };
  CHECK(work() == nullptr);
  CHECK(current() == nullptr);

  const gc::Context other(devices.back());
  CUcontext own = other.native(devices.back());
  cuda::check(simulation ? cuda::cuCtxPushCurrent(own)
                         : cuda::cuCtxCreate(&own, nullptr, 0, devices[0].native));
  CHECK(work() == own);
  CHECK(current() == own);
  cuda::check(simulation ? cuda::cuCtxPopCurrent(&own) : cuda::cuCtxDestroy(own));
}

TEST_CASE_METHOD(Ready, "each device of a context runs the same program", "[simulated-hip]") {
  need_two_devices();
  const gc::Kernel add = gc::Program(context, add_source).kernel("add");
  const gc::Queue second(context, devices[1]);
  CHECK(second.device() == devices[1]);
  const gc::Array<int> here(queue, counting(100));
  const gc::Array<int> there(second, 100);
  add(queue, {100}, {}, here, here);
  second.wait(queue.record());
  there.copy_from(second, here, gc::Blocking::no);
  add(second, {100}, {}, there, there);
  // Each device doubles the numbers, where kernels run.
  CHECK(there.to_vector(second)[99] == (simulation ? 99 : 99 * 2 * 2));
  if (simulation) CHECK(simulation->launches.at(1).device == 1);
}

TEST_CASE_METHOD(Machine, "objects can be destroyed in any order, with work still queued") {
  std::array<std::size_t, 6> order{0, 1, 2, 3, 4, 5};
  const std::vector<int> numbers = counting(256);
  // A simulation tries all 720 orders. Elsewhere building a program is slow, so a sample must do.
  const int stride = simulation ? 1 : 103;
  int turn = 0;
  do {
    if (turn++ % stride != 0) continue;
    std::vector<int> back(numbers.size());
    std::vector<std::any> objects;
    {
      const gc::Context context(devices);
      const gc::Queue queue(context);
      const gc::Pool pool(queue);
      const gc::Array<int> whole(queue, numbers);
      const gc::Array<int> part(whole.buffer().region(0, 512), 128);
      const gc::Array<int> zeros(queue, std::vector(128, 0), pool.during(0, 0));
      const gc::Kernel add = gc::Program(context, add_source).kernel("add");
      add(queue, {128}, {}, part, zeros);
      whole.read(queue, back, gc::Blocking::no);
      objects = {context, queue, std::pair(pool, zeros), part, add, queue.record()};
    }
    for (const std::size_t index : order) objects[index].reset();
    REQUIRE(back == numbers);
  } while (std::ranges::next_permutation(order).found);
}

TEST_CASE_METHOD(Ready, "no OpenCL object is left behind") {
  if (name != "pocl") SKIP("only PoCL's objects are known to count in their context's references");
  const auto references = [&] {
    cl_uint count = 0;
    opencl::check(opencl::clGetContextInfo(context.native(device), CL_CONTEXT_REFERENCE_COUNT,
                                           sizeof count, &count, nullptr));
    return count;
  };
  const cl_uint before = references();
  {
    const gc::Context wrapper = gc::Context::wrap(backend, context.native(device));
    const gc::Queue own(wrapper);
    gc::Program::Options options;
    options.headers["empty.h"] = "";
    options.constants["weights"] = counting(4);
    const gc::Array<int> array(own, counting(4), gc::Pool(own).during(0, 0));
    gc::Program(wrapper, add_source, options).kernel("add")(own, {4, 1, 1, 1}, {}, array, array);
    CHECK_THROWS_AS(gc::Program(wrapper, "broken", options), gc::CompileError);
    own.record().wait();
    CHECK(references() > before + 3);
  }
  // PoCL's threads let go of finished work a little later.
  for (int turn = 0; turn < 500 && references() != before; ++turn)
    std::this_thread::sleep_for(std::chrono::milliseconds(10));
  CHECK(references() == before);
}

TEST_CASE_METHOD(Ready, "an object that was moved from still works") {
  gc::Array<int> array(queue, counting(3));
  const gc::Array<int> other = std::move(array);            // NOLINT(performance-move-const-arg)
  CHECK(array.to_vector(queue) == other.to_vector(queue));  // NOLINT(bugprone-use-after-move)
}

TEST_CASE_METHOD(Ready, "native handles work with the vendor's API") {
  need_kernels_to_run();
  const gc::Program program(context, native_fill_source(backend));
  const gc::Kernel fill = program.kernel("fill");
  const gc::Array<int> array(queue, 8);
  void* memory = array.native();
  int value = 7;
  std::array<void*, 2> arguments{static_cast<void*>(&memory), &value};
  if (backend == gc::Backend::opencl) {
    const std::size_t count = 8;
    cl_kernel second = opencl::clCreateKernel(program.native(device), "fill", nullptr);
    CHECK(opencl::clReleaseKernel(second) == CL_SUCCESS);
    opencl::check(opencl::clSetKernelArg(fill.native(device), 0, sizeof memory, arguments[0]));
    opencl::check(opencl::clSetKernelArg(fill.native(device), 1, sizeof value, &value));
    opencl::check(opencl::clEnqueueNDRangeKernel(queue.native(), fill.native(device), 1, nullptr,
                                                 &count, nullptr, 0, nullptr, nullptr));
    const gc::Event event = queue.record();
    cl_event native = event.native();
    opencl::check(opencl::clWaitForEvents(1, &native));
  } else if (backend == gc::Backend::cuda) {
    CUcontext native = context.native(device);
    CUfunction second = nullptr;
    cuda::check(cuda::cuCtxPushCurrent(native));
    cuda::check(cuda::cuModuleGetFunction(&second, program.native(device), "fill"));
    CHECK(gc::Handle(second) == fill.native(device));
    cuda::check(cuda::cuLaunchKernel(second, 1, 1, 1, 8, 1, 1, 0, queue.native(), arguments.data(),
                                     nullptr));
    cuda::check(cuda::cuEventSynchronize(queue.record().native()));
    cuda::check(cuda::cuCtxPopCurrent(&native));
  } else {
    hipFunction_t second = nullptr;
    hip::check(hip::hipModuleGetFunction(&second, program.native(device), "fill"));
    hip::check(hip::hipModuleLaunchKernel(fill.native(device), 1, 1, 1, 8, 1, 1, 0, queue.native(),
                                          arguments.data(), nullptr));
    hip::check(hip::hipEventSynchronize(queue.record().native()));
  }
  CHECK(array.to_vector(queue) == std::vector(8, 7));
}

TEST_CASE_METHOD(Ready, "a foreign context, queue and buffer are used, and left to their owner",
                 "[simulated-hip]") {
  const gc::Queue owner(context, devices.back());
  const std::size_t step = device.limits.alignment;
  const gc::Array<char> memory(owner, std::string(4 * step, 'a'));
  {
    const gc::Context wrapper = backend == gc::Backend::hip
                                    ? gc::Context(devices)
                                    : gc::Context::wrap(backend, context.native(devices.back()));
    CHECK(wrapper.devices().back() == devices.back());
    CHECK(wrapper.devices().back().index == devices.back().index);
    const gc::Queue wrapped = gc::Queue::wrap(wrapper, owner.native());
    CHECK(wrapped.device() == devices.back());
    CHECK(wrapped.native() == owner.native());
    const gc::Buffer tail = memory.buffer().region(step, 3 * step);
    const gc::Buffer inner = gc::Buffer::wrap(wrapped, tail.native(), 2 * step).region(step, step);
    gc::Buffer::wrap(wrapped, inner.native(), 1).write(wrapped, "b", 1);
    CHECK_REFUSED("cannot wrap", gc::Buffer::wrap(wrapped, tail.native(), (3 * step) + 1));
  }
  const std::vector<char> after = memory.to_vector(owner);
  CHECK(std::ranges::find(after, 'b') - after.begin() == static_cast<long>(2 * step));
}

TEST_CASE_METHOD(Ready, "a wrapped OpenCL queue outlives its owner's reference") {
  need(gc::Backend::opencl);
  const gc::Queue wrapped = wrapped_opencl_queue(context, 0);
  CHECK(gc::Array<int>(wrapped, counting(3)).to_vector(wrapped) == counting(3));
  if (name == "oclgrind") return;  // Oclgrind has no out-of-order queues.
  cl_command_queue unordered = opencl::clCreateCommandQueue(
      context.native(device), device.native, CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE, nullptr);
  CHECK_REFUSED("out of order", gc::Queue::wrap(context, unordered));
  opencl::check(opencl::clReleaseCommandQueue(unordered));
}

TEST_CASE_METHOD(Ready,
                 "PoCL's queue has no profiling, and waits for the profiling queue's marker") {
  if (name != "pocl") SKIP("only PoCL has a separate profiling queue");
  cl_command_queue_properties properties = CL_QUEUE_PROFILING_ENABLE;
  opencl::check(opencl::clGetCommandQueueInfo(queue.native(), CL_QUEUE_PROPERTIES,
                                              sizeof properties, &properties, nullptr));
  CHECK(properties == 0);

  // Block the profiling queue. The user's queue must then wait at its next event.
  cl_command_queue profiling_queue = nullptr;
  const gc::Event first = queue.record();
  opencl::check(opencl::clGetEventInfo(first.native(), CL_EVENT_COMMAND_QUEUE, sizeof(void*),
                                       static_cast<void*>(&profiling_queue), nullptr));
  cl_event gate = opencl::clCreateUserEvent(context.native(device), nullptr);
  opencl::check(opencl::clEnqueueBarrierWithWaitList(profiling_queue, 1, &gate, nullptr));
  const gc::Event second = queue.record();
  auto finished = std::async(std::launch::async, [&] { queue.finish(); });
  CHECK(finished.wait_for(std::chrono::milliseconds(100)) == std::future_status::timeout);
  opencl::check(opencl::clSetUserEventStatus(gate, CL_COMPLETE));
  finished.get();
  CHECK(second.seconds_since(first) > 0.05);
  opencl::check(opencl::clReleaseEvent(gate));
}

TEST_CASE_METHOD(Ready, "an event outlives a wrapped OpenCL queue, which does not wait for it") {
  need(gc::Backend::opencl);
  if (name != "pocl") SKIP("other platforms wait when a queue is flushed or released");
  cl_event gate = opencl::clCreateUserEvent(context.native(device), nullptr);
  opencl::check(opencl::clEnqueueBarrierWithWaitList(queue.native(), 1, &gate, nullptr));
  const gc::Event event = gc::Queue::wrap(context, queue.native()).record();
  CHECK_FALSE(event.done());
  opencl::check(opencl::clSetUserEventStatus(gate, CL_COMPLETE));
  CHECK(queue.record().seconds_since(event) > 0);
  opencl::check(opencl::clReleaseEvent(gate));
}

TEST_CASE_METHOD(Ready, "the default stream can be wrapped") {
  if (backend == gc::Backend::opencl) SKIP("OpenCL has no default queue");
  const gc::Queue wrapped = gc::Queue::wrap(context, nullptr);
  CHECK(gc::Array<int>(wrapped, counting(3)).to_vector(wrapped) == counting(3));
}

}  // namespace gpushim::test
