// OpenCL's contexts, queues and memory. It needs OpenCL 1.2.
#include "opencl.hpp"

#include <algorithm>
#include <mutex>

namespace gpushim::compute::detail {
namespace {

// `index` counts in `arguments`. OpenCL's own index for a native kernel's argument is one less.
void set_argument(const Function& function, const Arguments& arguments, std::size_t index) {
  const auto native_index = static_cast<cl_uint>(index - function.first_argument());
  const std::size_t size = arguments.infos[index].size;
  const cl_int status = opencl::clSetKernelArg(Handle(function.handle.get()), native_index, size,
                                               arguments.addresses[index]);
  if (status == CL_INVALID_ARG_SIZE && index != 0) {
    misuse({function.argument(index), " cannot have ", size, " bytes"});
  }
  check_cl(status, "launch");
}

class OpenClDriver final : public Driver {
 public:
  OpenClDriver(std::vector<Device> members, Owned native)
      : Driver(std::move(members)), context_(std::move(native)) {}

  Handle context(Seat /*seat*/) override { return context_.get(); }

  NativeQueue create_queue(Seat seat) override {
    const Owned timer = timer_for(seat);
    const auto finish_and_release = [](cl_command_queue held) {
      opencl::clFinish(held);
      return opencl::clReleaseCommandQueue(held);
    };
    const Owned queue = releasing(new_queue(seat, !timer), +finish_and_release, context_);
    return {{seat, queue}, timer};
  }

  std::optional<NativeQueue> wrap_queue(Handle native) override {
    if (native == Handle()) misuse({"cannot wrap a null queue"});
    constexpr auto info = opencl::clGetCommandQueueInfo;
    cl_command_queue queue = native;
    const auto properties = query<cl_command_queue_properties>(info, queue, CL_QUEUE_PROPERTIES);
    if ((properties & CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE) != 0) {
      misuse({"the queue to wrap runs its work out of order"});
    }
    if (query<cl_context>(info, queue, CL_QUEUE_CONTEXT) != context_.get()) return std::nullopt;
    const Handle device = query<cl_device_id>(info, queue, CL_QUEUE_DEVICE);
    for (Seat seat = 0; seat < devices.size(); ++seat) {
      if (devices[seat].native != device) continue;
      const bool keeps_times = (properties & CL_QUEUE_PROFILING_ENABLE) != 0;
      const Owned timer = keeps_times ? nullptr : timer_for(seat);
      check_cl(opencl::clRetainCommandQueue(queue), "wrap a queue");
      return NativeQueue{{seat, releasing(queue, opencl::clReleaseCommandQueue, context_)}, timer};
    }
    return std::nullopt;
  }

  void finish(const OnDevice& queue) override {
    check_cl(opencl::clFinish(queue.native()), "finish a queue's work");
  }

  void hold(const OnDevice& queue, const OnDevice& until_event) override {
    cl_event event = until_event.native();
    check_cl(opencl::clEnqueueBarrierWithWaitList(queue.native(), 1, &event, nullptr),
             "make a queue wait");
  }

  Owned record(const NativeQueue& queue) override {
    Owned reached = mark(queue.native(), nullptr);
    if (!queue.timer) return reached;
    Owned timed = mark(queue.timer.get(), Handle(reached.get()));
    // Later work could otherwise take every core, and the time would be read after it.
    hold(queue, {queue.seat, timed});
    return timed;
  }

  void wait(const OnDevice& event) override {
    cl_event native = event.native();
    check_cl(opencl::clWaitForEvents(1, &native), "wait for an event");
  }

  bool is_done(const OnDevice& event) override {
    const auto status = query<cl_int>(opencl::clGetEventInfo, cl_event{event.native()},
                                      CL_EVENT_COMMAND_EXECUTION_STATUS);
    check_cl(std::min(status, CL_SUCCESS), "finish the work before an event");
    return status == CL_COMPLETE;
  }

  double seconds(const OnDevice& start, const OnDevice& end) override {
    return static_cast<double>(static_cast<cl_long>(nanoseconds(end) - nanoseconds(start))) / 1e9;
  }

  Owned allocate(Seat seat, std::size_t size) override {
    cl_int status = CL_SUCCESS;
    cl_mem memory =
        opencl::clCreateBuffer(context(seat), CL_MEM_READ_WRITE, size, nullptr, &status);
    check_cl(status, "allocate");
    return releasing(memory, opencl::clReleaseMemObject, context_);
  }

  Owned wrap_memory(Seat /*seat*/, Handle native, std::size_t size) override {
    constexpr auto info = opencl::clGetMemObjectInfo;
    cl_mem memory = native;
    if (query<cl_context>(info, memory, CL_MEM_CONTEXT) != context_.get()) {
      misuse({"the memory to wrap belongs to another context"});
    }
    expect_room(size, query<std::size_t>(info, memory, CL_MEM_SIZE));
    check_cl(opencl::clRetainMemObject(memory), "wrap a buffer");
    return releasing(memory, opencl::clReleaseMemObject, context_);
  }

  Owned region(const Place& start, std::size_t size) override {
    constexpr auto info = opencl::clGetMemObjectInfo;
    cl_mem whole = memory_of(start);
    cl_buffer_region bounds{start.offset, size};
    // A wrapped buffer may be a sub-buffer, and OpenCL has none of those within another.
    if (auto* parent = query<cl_mem>(info, whole, CL_MEM_ASSOCIATED_MEMOBJECT)) {
      bounds.origin += query<std::size_t>(info, whole, CL_MEM_OFFSET);
      whole = parent;
    }
    cl_int status = CL_SUCCESS;
    cl_mem part =
        opencl::clCreateSubBuffer(whole, 0, CL_BUFFER_CREATE_TYPE_REGION, &bounds, &status);
    check_cl(status, "make a region");
    return releasing(part, opencl::clReleaseMemObject, start.allocation);
  }

  void write(const OnDevice& queue, const Place& to, const void* from, std::size_t size,
             Blocking blocking) override {
    check_cl(opencl::clEnqueueWriteBuffer(queue.native(), memory_of(to), CL_FALSE, to.offset, size,
                                          from, 0, nullptr, nullptr),
             "write to a buffer");
    // OpenCL's own blocking write may return before another queue can see the data.
    if (blocking == Blocking::yes) finish(queue);
  }

  void read(const OnDevice& queue, void* to, const Place& from, std::size_t size,
            Blocking blocking) override {
    check_cl(opencl::clEnqueueReadBuffer(queue.native(), memory_of(from),
                                         blocking == Blocking::yes ? CL_TRUE : CL_FALSE,
                                         from.offset, size, to, 0, nullptr, nullptr),
             "read from a buffer");
  }

  void copy(const OnDevice& queue, const Place& to, const Place& from, std::size_t size) override {
    check_cl(opencl::clEnqueueCopyBuffer(queue.native(), memory_of(from), memory_of(to),
                                         from.offset, to.offset, size, 0, nullptr, nullptr),
             "copy a buffer");
  }

  std::optional<std::string> toolchain(Seat seat) override {
    return opencl_toolchain(devices[seat]);
  }

  Owned build(Seat seat, const Source& source, Compiled& compiled) override {
    return build_opencl_program(context_, devices[seat], source, compiled);
  }

  Owned load(Seat seat, const Source& /*source*/, const std::string& code) override {
    return load_opencl_program(context_, devices[seat], code);
  }

  Owned constant(Seat seat, const Owned& /*module*/, const std::string& /*name*/,
                 std::size_t size) override {
    return allocate(seat, size);
  }

  std::optional<Function> function(Seat seat, const Owned& module, const std::string& symbol,
                                   const std::vector<Handle>& constants) override {
    return find_opencl_kernel(module, devices[seat], symbol, constants);
  }

  void launch(const OnDevice& queue, const Function& function, const Range& range,
              const Arguments& arguments) override {
    cl_kernel kernel = Handle(function.handle.get());
    const std::lock_guard<std::mutex> guard(*function.arguments_lock);
    for (std::size_t index = function.first_argument(); index < arguments.count; ++index) {
      set_argument(function, arguments, index);
    }
    const cl_int status = opencl::clEnqueueNDRangeKernel(
        queue.native(), kernel, static_cast<cl_uint>(range.rank), nullptr, range.items.data(),
        range.local.data(), 0, nullptr, nullptr);
    check_cl(status, "launch");
  }

 private:
  static cl_mem memory_of(const Place& place) { return Handle(place.allocation.get()); }

  static cl_ulong nanoseconds(const OnDevice& event) {
    cl_ulong time = 0;
    const cl_int status = opencl::clGetEventProfilingInfo(event.native(), CL_PROFILING_COMMAND_END,
                                                          sizeof time, &time, nullptr);
    if (status == CL_PROFILING_INFO_NOT_AVAILABLE) {
      misuse({"cannot time the events of a wrapped queue without CL_QUEUE_PROFILING_ENABLE"});
    }
    check_cl(status, "time two events");
    return time;
  }

  cl_command_queue new_queue(Seat seat, bool keeps_times) {
    cl_int status = CL_SUCCESS;
    cl_command_queue queue = opencl::clCreateCommandQueue(
        context(seat), devices[seat].native, keeps_times ? CL_QUEUE_PROFILING_ENABLE : 0, &status);
    check_cl(status, "create a queue");
    return queue;
  }

  // A queue that keeps times adds up to a tenth to PoCL's launch, so there a second queue does.
  // That does not work everywhere: NVIDIA gives the second queue's markers stale times.
  Owned timer_for(Seat seat) {
    if (devices[seat].platform != pocl_platform || devices[seat].is_gpu) return nullptr;
    return releasing(new_queue(seat, true), opencl::clReleaseCommandQueue, context_);
  }

  Owned mark(Handle queue, cl_event after) {
    cl_event event = nullptr;
    const bool waits = after != nullptr;
    check_cl(
        opencl::clEnqueueMarkerWithWaitList(queue, waits ? 1 : 0, waits ? &after : nullptr, &event),
        "record an event");
    Owned owner = releasing(event, opencl::clReleaseEvent, context_);
    // Unflushed, it might never start, and another queue or a poll would wait for ever.
    check_cl(opencl::clFlush(queue), "record an event");
    return owner;
  }

  const Owned context_;
};

void expect_opencl_version(const Device& device) {
  if (device.version < std::pair(1, 2)) {
    misuse({device, " has OpenCL ", device.version, ", and a context needs 1.2"});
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
      misuse({"a context cannot span two OpenCL platforms: ", first, " and ", device});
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
  std::vector<Device> members;
  for (cl_device_id member :
       query_list<cl_device_id>(opencl::clGetContextInfo, context, CL_CONTEXT_DEVICES)) {
    Device& device = members.emplace_back(describe_opencl_device(member));
    // A sub-device is not listed, and gets the index past the end.
    device.index =
        static_cast<std::size_t>(std::find(listed.begin(), listed.end(), device) - listed.begin());
    expect_opencl_version(device);
  }
  check_cl(opencl::clRetainContext(context), "wrap a context");
  return std::make_shared<OpenClDriver>(members,
                                        releasing(context, opencl::clReleaseContext, nullptr));
}

bool has_opencl_compiler(const Device& device) {
  cl_bool has = CL_FALSE;
  opencl::clGetDeviceInfo(device.native, CL_DEVICE_COMPILER_AVAILABLE, sizeof has, &has, nullptr);
  return has != CL_FALSE && device.version >= std::pair(1, 2);
}

}  // namespace

const Entry& opencl_entry() {
  static constexpr Entry entry{"OpenCL", list_opencl, has_opencl_compiler, open_opencl,
                               wrap_opencl};
  return entry;
}

}  // namespace gpushim::compute::detail
