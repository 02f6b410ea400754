// OpenCL's contexts, queues and memory. It needs OpenCL 1.2.
#include "opencl.hpp"

#include <algorithm>
#include <mutex>

#include "deferred_releases.hpp"
#include "opencl_pinned.hpp"
#include "opencl_sub_buffers.hpp"

namespace gpushim::compute::detail {
namespace {

void set_arguments(const Function& function, const Arguments& arguments) {
  cl_kernel kernel = Handle(function.handle.get());
  cl_uint position = 0;
  for (std::size_t index = function.first_argument(); index < arguments.count; ++index) {
    const std::size_t size = arguments.infos[index].size;
    const cl_int status =
        opencl::clSetKernelArg(kernel, position++, size, arguments.addresses[index]);
    if (status == CL_SUCCESS) continue;
    if (status == CL_INVALID_ARG_SIZE && index != 0) {
      throw_misuse({function.argument(index), " cannot have ", size, " bytes"});
    }
    check_cl(status, "launch");
  }
  if (function.has_local_memory_parameter) {
    const std::size_t size = std::max<std::size_t>(arguments.local_memory, 1);  // OpenCL refuses 0.
    check_cl(opencl::clSetKernelArg(kernel, position, size, nullptr), "launch");
  }
}

class OpenClDriver final : public Driver {
 public:
  OpenClDriver(std::vector<Device> context_devices, Owned native)
      : Driver(std::move(context_devices)), context_(std::move(native)) {}

  Handle context(DeviceIndex /*device_index*/) override { return context_.get(); }

  NativeQueue create_queue(DeviceIndex device_index) override {
    const Owned profiling_queue = profiling_queue_for(device_index);
    const auto has_work = new_work_flag();
    const auto finish_and_release = [self = shared(), has_work](cl_command_queue held) {
      ignoring_failure([&] {
        opencl::clFinish(held);
        opencl::clReleaseCommandQueue(held);
        *has_work = false;
        self->releases_.run_if_idle();
      });
    };
    const Owned queue(new_queue(device_index, !profiling_queue), finish_and_release);
    return {{device_index, queue}, profiling_queue, has_work};
  }

  std::optional<NativeQueue> wrap_queue(Handle native) override {
    if (native == Handle()) throw_misuse({"cannot wrap a null queue"});
    constexpr auto info = opencl::clGetCommandQueueInfo;
    cl_command_queue queue = native;
    const auto properties = query<cl_command_queue_properties>(info, queue, CL_QUEUE_PROPERTIES);
    if ((properties & CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE) != 0) {
      throw_misuse({"the queue to wrap runs its work out of order"});
    }
    if (query<cl_context>(info, queue, CL_QUEUE_CONTEXT) != context_.get()) return std::nullopt;
    const Handle device = query<cl_device_id>(info, queue, CL_QUEUE_DEVICE);
    for (DeviceIndex device_index = 0; device_index < devices.size(); ++device_index) {
      if (devices[device_index].native != device) continue;
      const bool has_profiling = (properties & CL_QUEUE_PROFILING_ENABLE) != 0;
      const Owned profiling_queue = has_profiling ? nullptr : profiling_queue_for(device_index);
      check_cl(opencl::clRetainCommandQueue(queue), "wrap a queue");
      return NativeQueue{{device_index, releasing(queue, opencl::clReleaseCommandQueue, context_)},
                         profiling_queue,
                         new_work_flag()};
    }
    return std::nullopt;
  }

  void finish(const NativeQueue& queue) override {
    check_cl(opencl::clFinish(queue.for_waiting()), "finish a queue's work");
    releases_.run_if_idle();
  }

  void enqueue_wait(const NativeQueue& queue, const DeviceHandle& until_event) override {
    cl_event event = until_event.native();
    check_cl(opencl::clEnqueueBarrierWithWaitList(queue.native(), 1, &event, nullptr),
             "make a queue wait");
  }

  Owned record(const NativeQueue& queue) override {
    Owned reached = enqueue_marker(queue.native(), nullptr);
    if (!queue.profiling_queue) return reached;
    Owned timed = enqueue_marker(queue.profiling_queue.get(), Handle(reached.get()));
    // Without this wait, later work could take every core and delay the marker's timestamp.
    enqueue_wait(queue, {queue.device_index, timed});
    return timed;
  }

  void wait(const DeviceHandle& event) override {
    cl_event native = event.native();
    check_cl(opencl::clWaitForEvents(1, &native), "wait for an event");
  }

  bool is_done(const DeviceHandle& event) override {
    const auto status = query<cl_int>(opencl::clGetEventInfo, cl_event{event.native()},
                                      CL_EVENT_COMMAND_EXECUTION_STATUS);
    check_cl(std::min(status, CL_SUCCESS), "finish the work before an event");
    return status == CL_COMPLETE;
  }

  double seconds(const DeviceHandle& start, const DeviceHandle& end) override {
    return static_cast<double>(static_cast<cl_long>(nanoseconds(end) - nanoseconds(start))) / 1e9;
  }

  Owned allocate(DeviceIndex device_index, std::size_t size) override {
    return released_when_idle(device_index, new_buffer(device_index, CL_MEM_READ_WRITE, size),
                              size);
  }

  Owned allocate_pinned(std::size_t size) override {
    const Owned buffer = new_buffer(0, CL_MEM_READ_WRITE | CL_MEM_ALLOC_HOST_PTR, size);
    const Owned queue = releasing(new_queue(0, false), opencl::clReleaseCommandQueue, context_);
    return released_when_idle(0, map_pinned(queue, buffer, size), size);
  }

  Owned wrap_memory(DeviceIndex /*device_index*/, Handle native, std::size_t size) override {
    constexpr auto info = opencl::clGetMemObjectInfo;
    cl_mem memory = native;
    if (query<cl_context>(info, memory, CL_MEM_CONTEXT) != context_.get()) {
      throw_misuse({"the memory to wrap belongs to another context"});
    }
    expect_wrappable_size(size, query<std::size_t>(info, memory, CL_MEM_SIZE));
    check_cl(opencl::clRetainMemObject(memory), "wrap a buffer");
    return releasing(memory, opencl::clReleaseMemObject, context_);
  }

  bool is_address(DeviceIndex /*device_index*/, std::uintptr_t /*number*/) override {
    return false;
  }

  Owned region(const MemoryLocation& start, std::size_t size, bool is_required) override {
    if (start.offset % devices[start.device_index].limits.alignment != 0) return nullptr;
    return sub_buffers_->create(start, size, is_required);
  }

  void write(const NativeQueue& queue, const MemoryLocation& to, const void* from, std::size_t size,
             Blocking blocking) override {
    check_cl(opencl::clEnqueueWriteBuffer(queue.for_work(), memory_of(to), CL_FALSE, to.offset,
                                          size, from, 0, nullptr, nullptr),
             "write to a buffer");
    end_host_copy(queue, from, blocking);
  }

  void read(const NativeQueue& queue, void* to, const MemoryLocation& from, std::size_t size,
            Blocking blocking) override {
    check_cl(opencl::clEnqueueReadBuffer(queue.for_work(), memory_of(from), CL_FALSE, from.offset,
                                         size, to, 0, nullptr, nullptr),
             "read from a buffer");
    end_host_copy(queue, to, blocking);
  }

  void copy(const NativeQueue& queue, const MemoryLocation& to, const MemoryLocation& from,
            std::size_t size) override {
    check_cl(opencl::clEnqueueCopyBuffer(queue.for_work(), memory_of(from), memory_of(to),
                                         from.offset, to.offset, size, 0, nullptr, nullptr),
             "copy a buffer");
  }

  void fill(const NativeQueue& queue, const MemoryLocation& to, std::string_view pattern,
            std::size_t size) override {
    check_cl(opencl::clEnqueueFillBuffer(queue.for_work(), memory_of(to), pattern.data(),
                                         pattern.size(), to.offset, size, 0, nullptr, nullptr),
             "fill a buffer");
  }

  std::optional<std::string> toolchain(DeviceIndex device_index) override {
    return opencl_toolchain(devices[device_index]);
  }

  std::vector<fs::path> toolkit_folders() override { return {}; }

  Owned build(DeviceIndex device_index, const Source& source, Compiled& compiled) override {
    return build_opencl_program(context_, devices[device_index], source, compiled);
  }

  Owned load(DeviceIndex device_index, const Source& source, const std::string& code) override {
    return load_opencl_program(context_, devices[device_index], source, code);
  }

  Owned constant(DeviceIndex device_index, const Owned& /*module*/, const std::string& /*name*/,
                 std::size_t size) override {
    return allocate(device_index, size);
  }

  std::optional<Function> function(DeviceIndex device_index, const Owned& module,
                                   const std::string& symbol,
                                   const HiddenParameters& hidden) override {
    return find_opencl_kernel(module, devices[device_index], symbol, hidden);
  }

  std::vector<std::string> kernel_symbols(const Owned& module) override {
    return opencl_kernel_symbols(module);
  }

  void launch(const NativeQueue& queue, const Function& function, const Range& range,
              const Arguments& arguments) override {
    cl_kernel kernel = Handle(function.handle.get());
    const std::lock_guard<std::mutex> guard(*function.arguments_lock);
    set_arguments(function, arguments);
    const cl_int status = opencl::clEnqueueNDRangeKernel(
        queue.for_work(), kernel, static_cast<cl_uint>(range.rank), nullptr, range.items.data(),
        range.local.data(), 0, nullptr, nullptr);
    check_cl(status, "launch");
  }

 private:
  static cl_mem memory_of(const MemoryLocation& location) {
    return Handle(location.allocation.get());
  }

  static cl_ulong nanoseconds(const DeviceHandle& event) {
    cl_ulong time = 0;
    const cl_int status = opencl::clGetEventProfilingInfo(event.native(), CL_PROFILING_COMMAND_END,
                                                          sizeof time, &time, nullptr);
    // Mesa gives the time 0 in place of the error.
    if (status == CL_PROFILING_INFO_NOT_AVAILABLE || (status == CL_SUCCESS && time == 0)) {
      throw_misuse({"cannot time the events of a wrapped queue without CL_QUEUE_PROFILING_ENABLE"});
    }
    check_cl(status, "time two events");
    return time;
  }

  cl_command_queue new_queue(DeviceIndex device_index, bool has_profiling) {
    cl_int status = CL_SUCCESS;
    cl_command_queue queue =
        opencl::clCreateCommandQueue(context(device_index), devices[device_index].native,
                                     has_profiling ? CL_QUEUE_PROFILING_ENABLE : 0, &status);
    check_cl(status, "create a queue");
    return queue;
  }

  // Profiling slows a launch on PoCL's CPU devices by up to 10%, so they record events on a second
  // queue that has it. Other devices get no second queue: NVIDIA gives its markers stale times.
  Owned profiling_queue_for(DeviceIndex device_index) {
    if (devices[device_index].platform != pocl_platform || devices[device_index].is_gpu)
      return nullptr;
    return releasing(new_queue(device_index, true), opencl::clReleaseCommandQueue, context_);
  }

  Owned enqueue_marker(Handle queue, cl_event after) {
    cl_event event = nullptr;
    const bool waits = after != nullptr;
    check_cl(
        opencl::clEnqueueMarkerWithWaitList(queue, waits ? 1 : 0, waits ? &after : nullptr, &event),
        "record an event");
    Owned owner = releasing(event, opencl::clReleaseEvent, context_);
    // Without a flush the marker might never run, and another queue or a poll would wait for ever.
    check_cl(opencl::clFlush(queue), "record an event");
    return owner;
  }

  Owned new_buffer(DeviceIndex device_index, cl_mem_flags flags, std::size_t size) {
    releases_.before_allocating(device_index);
    cl_int status = CL_SUCCESS;
    cl_mem memory = opencl::clCreateBuffer(context(device_index), flags, size, nullptr, &status);
    check_cl(status, "allocate");
    return releasing(memory, opencl::clReleaseMemObject, context_);
  }

  // NVIDIA's driver waits for the device when it frees. A CPU's has no reason to.
  Owned released_when_idle(DeviceIndex device_index, Owned memory, std::size_t size) {
    if (!devices[device_index].is_gpu) return memory;
    void* handle = memory.get();
    return {handle, [=, self = shared(), memory = std::move(memory)](void*) mutable {
              ignoring_failure(
                  [&] { self->releases_.add(device_index, size, [held = std::move(memory)] {}); });
            }};
  }

  // OpenCL cannot tell whether a queue is idle, so this goes by the work that the layer has queued.
  std::shared_ptr<std::atomic<bool>> new_work_flag() {
    auto flag = std::make_shared<std::atomic<bool>>(false);
    const std::lock_guard<std::mutex> guard(work_flags_lock_);
    work_flags_.remove_if([](const auto& earlier) { return earlier.expired(); });
    work_flags_.emplace_back(flag);
    return flag;
  }

  bool has_work() {
    const std::lock_guard<std::mutex> guard(work_flags_lock_);
    return std::any_of(work_flags_.begin(), work_flags_.end(), [](const auto& listed) {
      const auto flag = listed.lock();
      return flag && *flag;
    });
  }

  void end_host_copy(const NativeQueue& queue, const void* host, Blocking blocking) {
    // OpenCL's own blocking write may return before another queue can see the data.
    if (blocking == Blocking::yes) return finish(queue);
    note_copy_of(host, queue.native(), [&] { return enqueue_marker(queue.native(), nullptr); });
  }

  std::shared_ptr<OpenClDriver> shared() {
    return std::static_pointer_cast<OpenClDriver>(shared_from_this());
  }

  const Owned context_;
  const std::shared_ptr<SubBuffers> sub_buffers_ =
      std::make_shared<SubBuffers>(devices.front().platform == nvidia_platform);
  std::mutex work_flags_lock_;
  std::list<std::weak_ptr<std::atomic<bool>>> work_flags_;
  // There is no need to wait for the queues, because OpenCL keeps a buffer while it is in use.
  DeferredReleases releases_{devices,
                             {[this](DeviceIndex) { return has_work(); }, [](DeviceIndex) {}}};
};

void expect_opencl_version(const Device& device) {
  if (device.version < std::pair(1, 2)) {
    throw_misuse({device, " has OpenCL ", device.version, ", and a context needs 1.2"});
  }
}

std::shared_ptr<Driver> open_opencl(const std::vector<Device>& devices) {
  const auto platform_of = [](const Device& device) {
    return query<cl_platform_id>(opencl::clGetDeviceInfo, cl_device_id{device.native},
                                 CL_DEVICE_PLATFORM);
  };
  const Device& first = devices.front();
  std::vector<cl_device_id> natives;
  for (const Device& device : devices) {
    expect_opencl_version(device);
    if (platform_of(device) != platform_of(first)) {
      throw_misuse({"a context cannot span two OpenCL platforms: ", first, " and ", device});
    }
    natives.push_back(device.native);
  }
  const std::array<cl_context_properties, 3> properties{
      CL_CONTEXT_PLATFORM, reinterpret_cast<cl_context_properties>(platform_of(first)), 0};
  cl_int status = CL_SUCCESS;
  cl_context context =
      opencl::clCreateContext(properties.data(), static_cast<cl_uint>(natives.size()),
                              natives.data(), nullptr, nullptr, &status);
  check_cl(status, join({"open ", first}));
  return std::make_shared<OpenClDriver>(devices,
                                        releasing(context, opencl::clReleaseContext, nullptr));
}

std::shared_ptr<Driver> wrap_opencl(Handle native) {
  cl_context context = native;
  const std::vector<Device> listed = compute::devices(Backend::opencl);
  std::vector<Device> context_devices;
  for (cl_device_id member :
       query_list<cl_device_id>(opencl::clGetContextInfo, context, CL_CONTEXT_DEVICES)) {
    Device& device = context_devices.emplace_back(describe_opencl_device(member));
    // A sub-device is not listed, and gets the index past the end.
    device.index =
        static_cast<std::size_t>(std::find(listed.begin(), listed.end(), device) - listed.begin());
    expect_opencl_version(device);
  }
  check_cl(opencl::clRetainContext(context), "wrap a context");
  return std::make_shared<OpenClDriver>(context_devices,
                                        releasing(context, opencl::clReleaseContext, nullptr));
}

bool has_opencl_compiler(const Device& device) {
  cl_bool has = CL_FALSE;
  opencl::clGetDeviceInfo(device.native, CL_DEVICE_COMPILER_AVAILABLE, sizeof has, &has, nullptr);
  return has != CL_FALSE && device.version >= std::pair(1, 2);
}

}  // namespace

const BackendFunctions& opencl_functions() {
  static constexpr BackendFunctions functions{"OpenCL", list_opencl, has_opencl_compiler,
                                              open_opencl, wrap_opencl};
  return functions;
}

}  // namespace gpushim::compute::detail
