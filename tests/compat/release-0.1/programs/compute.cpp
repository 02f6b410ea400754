// Every name of compute.hpp and of the kernels' prelude. It needs PoCL with two devices.
#include <gpushim/compute.hpp>
#include <gpushim/opencl.hpp>

#include <array>
#include <cstdint>
#include <string>
#include <vector>

#include "expect.h"

namespace {

namespace cl = gpushim::opencl;
namespace gc = gpushim::compute;
using Numbers = std::vector<int>;

template <typename Exception, typename Action>
std::string message_of(const Action& action) {
  try {
    action();
  } catch (const Exception& error) {
    return error.what();
  }
  return "nothing was thrown";
}

#define EXPECT_THROWN(Exception, words, ...) \
  EXPECT_PART(message_of<Exception>([&] { static_cast<void>(__VA_ARGS__); }).c_str(), words)

template <typename Value, typename Getter, typename Object>
Value ask(Getter getter, Object object, cl_uint key) {
  Value value{};
  cl::check(getter(object, key, sizeof value, static_cast<void*>(&value), nullptr));
  return value;
}

std::vector<gc::Device> pocl_devices() {
  std::vector<gc::Device> found;
  for (const gc::Device& device : gc::devices(gc::Backend::opencl)) {
    if (device.platform == "Portable Computing Language") found.push_back(device);
  }
  EXPECT(found.size() == 2);
  return found;
}

void shapes_and_handles_are_plain_values() {
  const gc::Shape shape(2, 3U, std::size_t{4});
  EXPECT(shape.rank() == 3 && shape.count() == 24 && shape[1] == 3 && shape[7] == 1);
  EXPECT(shape == gc::Shape(std::vector<std::size_t>{2, 3, 4}) && shape != gc::Shape(24));
  EXPECT(gc::Shape().rank() == 0 && gc::Shape::max_rank == 8);

  int number = 0;
  const int* pointer = gc::Handle(&number);
  const unsigned long long address = gc::Handle(42);
  EXPECT(pointer == &number && address == 42);
  EXPECT(gc::Handle() == gc::Handle(nullptr) && gc::Handle(1) != gc::Handle(2));

  EXPECT(static_cast<int>(gc::Backend::cuda) == 0 && static_cast<int>(gc::Backend::hip) == 1 &&
         static_cast<int>(gc::Backend::opencl) == 2);
  EXPECT(static_cast<int>(gc::Blocking::no) == 0 && static_cast<int>(gc::Blocking::yes) == 1);
  EXPECT_TEXT(gc::name(gc::Backend::cuda), "CUDA");
  EXPECT_TEXT(gc::name(gc::Backend::hip), "HIP");
  EXPECT_TEXT(gc::name(gc::Backend::opencl), "OpenCL");
}

void a_device_says_what_its_driver_does() {
  const std::vector<gc::Device> both = pocl_devices();
  const gc::Device& device = both[1];
  cl_device_id native = device.native;
  constexpr auto info = cl::clGetDeviceInfo;
  using Text = std::array<char, 1024>;
  EXPECT(device.backend == gc::Backend::opencl && device.index == both[0].index + 1);
  EXPECT(device.name == ask<Text>(info, native, CL_DEVICE_NAME).data() && !device.is_gpu);
  EXPECT(device.memory == ask<cl_ulong>(info, native, CL_DEVICE_GLOBAL_MEM_SIZE));
  EXPECT(device.compute_units == ask<cl_uint>(info, native, CL_DEVICE_MAX_COMPUTE_UNITS));
  EXPECT_PART(
      ask<Text>(info, native, CL_DEVICE_VERSION).data(),
      (std::to_string(device.version.first) + "." + std::to_string(device.version.second)).c_str());
  EXPECT(
      device.shared_virtual_memory ==
      (device.version.first >= 2 && ask<cl_ulong>(info, native, CL_DEVICE_SVM_CAPABILITIES) != 0));

  const gc::Device::Limits& limits = device.limits;
  EXPECT(limits.group_size == ask<std::size_t>(info, native, CL_DEVICE_MAX_WORK_GROUP_SIZE));
  EXPECT(limits.group_shape ==
         ask<std::array<std::size_t, 3>>(info, native, CL_DEVICE_MAX_WORK_ITEM_SIZES));
  EXPECT(limits.items == UINT32_MAX && limits.groups[2] == UINT32_MAX);
  EXPECT(limits.local_memory == ask<cl_ulong>(info, native, CL_DEVICE_LOCAL_MEM_SIZE));
  EXPECT(limits.constant_memory == ask<cl_ulong>(info, native, CL_DEVICE_MAX_CONSTANT_BUFFER_SIZE));
  EXPECT(limits.allocation == ask<cl_ulong>(info, native, CL_DEVICE_MAX_MEM_ALLOC_SIZE));
  EXPECT(limits.alignment == ask<cl_uint>(info, native, CL_DEVICE_MEM_BASE_ADDR_ALIGN) / 8);
}

void a_selector_picks_a_device() {
  const std::vector<gc::Device> both = pocl_devices();
  const std::string second = "opencl:" + std::to_string(both[1].index);
  EXPECT(gc::devices().back() == gc::devices(gc::Backend::opencl).back());
  EXPECT(gc::find_device("OpenCL:portable") == both[0] && gc::find_device(second) != both[0]);
  setenv("GPUSHIM_DEVICE", second.c_str(), 1);
  EXPECT(gc::default_device() == both[1]);
  EXPECT_THROWN(std::runtime_error, "no such device", gc::find_device("no such device"));
}

void queues_and_events_order_work() {
  const std::vector<gc::Device> both = pocl_devices();
  const gc::Context context(both);
  const gc::Queue first(context);
  const gc::Queue second(context, both[1]);
  EXPECT(context.devices() == both && first.device() == both[0] && second.device() == both[1]);
  EXPECT(first.context().native(both[0]) == context.native(both[0]));

  const gc::Array<int> source(first, Numbers{1, 2, 3});
  const gc::Array<int> copy(second, 3);
  const gc::Event start = first.record();
  const Numbers later{4, 5, 6};
  source.write(first, later, gc::Blocking::no);
  const gc::Event written = first.record();
  second.wait(written);
  copy.copy_from(second, source, gc::Blocking::no);
  Numbers host(3);
  copy.read(second, host, gc::Blocking::no);
  second.finish();
  EXPECT(host == later);
  written.wait();
  EXPECT(written.done() && written.seconds_since(start) >= 0);
  cl_event event = written.native();
  EXPECT(ask<cl_int>(cl::clGetEventInfo, event, CL_EVENT_COMMAND_EXECUTION_STATUS) == CL_COMPLETE);
}

void buffers_and_arrays_hold_bytes_and_values() {
  const gc::Context context(pocl_devices()[0]);
  const gc::Queue queue(context);
  const std::size_t alignment = queue.device().limits.alignment;
  const gc::Buffer whole(queue, 2 * alignment);
  const gc::Buffer half = whole.region(alignment, alignment);
  EXPECT(half.size() == alignment && half.device() == queue.device());
  const std::array<int, 2> pair{7, 8};
  int number = 0;
  half.write(queue, pair.data(), sizeof pair);
  whole.read(queue, &number, sizeof number, alignment + sizeof number);
  EXPECT(number == 8);
  whole.write(queue, &number, sizeof number, alignment, gc::Blocking::yes);
  const gc::Buffer other(queue, alignment);
  other.copy_from(queue, half);
  EXPECT(gc::Array<int>(other, 2).to_vector(queue) == Numbers{8, 8});

  const gc::Array<int> grid(queue, {2, 3}, Numbers{1, 2, 3, 4, 5, 6});
  EXPECT(grid.shape() == gc::Shape(2, 3) && grid.size() == 6);
  EXPECT(grid.buffer().size() == 6 * sizeof(int) && grid.native() == grid.buffer().native());
  EXPECT_THROWN(std::invalid_argument, "6", grid.write(queue, pair));

  const gc::Context same_context =
      gc::Context::wrap(gc::Backend::opencl, context.native(queue.device()));
  const gc::Queue same_queue = gc::Queue::wrap(same_context, queue.native());
  const gc::Buffer same_buffer = gc::Buffer::wrap(same_queue, grid.native(), 2 * sizeof(int));
  EXPECT(gc::Array<int>(same_buffer, 2).to_vector(same_queue) == Numbers{1, 2});

  const gc::Allocator lend = [&](const gc::Queue&, std::size_t size) {
    return whole.region(alignment, size);
  };
  const gc::Array<int> lent(queue, Numbers{9}, lend);
  half.read(queue, &number, sizeof number);
  EXPECT(number == 9);
}

void a_pool_shares_storage_between_steps() {
  const gc::Queue queue{gc::Context(pocl_devices()[0])};
  const gc::Pool pool(queue);
  {
    const gc::Array<int> early(queue, 1024, pool.during(0, 1));
    const gc::Array<int> middle(queue, 1024, pool.during(1, 2));
    const gc::Array<int> late(queue, 1024, pool.during(2, 3));
    const gc::Pool::Statistics statistics = pool.statistics();
    EXPECT(statistics.buffers == 3 && statistics.requested == 3 * early.buffer().size());
    EXPECT(statistics.blocks >= 1 && statistics.allocated == 2 * early.buffer().size());
  }
  pool.trim();
  EXPECT(pool.statistics().blocks == 0);
}

constexpr const char* source = R"(
#include "offset.h"
#warning mind the gap
#if !defined(GC_OPENCL) || defined(GC_CUDA) || defined(GC_HIP)
#error one back end is defined
#endif

GC_FUNCTION int weighed(GC_LOCAL const int* value, GC_CONSTANT const int* weights) {
  return *value * weights[1];
}

GC_KERNEL(reverse_groups, GC_GLOBAL int* values, int addend) {
  GC_SHARED int tile[4];
  tile[GC_LOCAL_ID(0)] = GC_INSIDE() ? values[GC_GLOBAL_ID(0)] : 0;
  GC_BARRIER();
  if (GC_INSIDE()) {
    values[GC_GLOBAL_ID(0)] = weighed(&tile[3 - GC_LOCAL_ID(0)], weights) + addend + FLAG + OFFSET;
  }
}

GC_KERNEL(describe_last_item, GC_GLOBAL GC_INT64* out) {
  if (GC_GLOBAL_ID(0) != 0 || GC_GLOBAL_ID(1) != 9) return;
  out[0] = GC_GLOBAL_SIZE(1);
  out[1] = GC_LOCAL_SIZE(1);
  out[2] = GC_GROUP_COUNT(1);
  out[3] = GC_GROUP_ID(1);
  out[4] = GC_LOCAL_ID(1);
  out[5] = (GC_UINT64)-1 >> 24;
}

__kernel void native_fill(__global int* out, int value) { out[get_global_id(0)] = value; }
)";

void a_program_takes_each_option_and_each_macro() {
  const std::vector<gc::Device> both = pocl_devices();
  const gc::Context context(both);
  const gc::Queue queue(context);
  gc::Program::Options options;
  EXPECT(options.name == "source" && options.cache);
  options.name = "groups.cl";
  options.flags = {"-DFLAG=100"};
  options.headers["offset.h"] = "#define OFFSET 1000";
  options.constants["weights"] = Numbers{0, 2};
  options.devices = {both[0]};
  options.cache = false;
  const gc::Program program(context, source, options);
  EXPECT_PART(program.log().c_str(), "groups.cl:3");
  EXPECT(gc::Array<int>(program.constant(queue, "weights"), 2).to_vector(queue) == Numbers{0, 2});

  const gc::Kernel reverse = program.kernel("reverse_groups");
  const gc::Array<int> values(queue, Numbers{1, 2, 3, 4, 5, 6});
  reverse(queue, values.shape(), {4}, values, 10000);
  EXPECT(values.to_vector(queue) == Numbers{11108, 11106, 11104, 11102, 11100, 11100});
  EXPECT_THROWN(std::invalid_argument, "argument", reverse(queue, {4}, {4}, values));
  EXPECT_THROWN(std::invalid_argument, "was not built for", program.native(both[1]));

  const gc::Array<std::int64_t> out(queue, 6);
  program.kernel("describe_last_item")(queue, {1, 10}, {1, 4}, out.buffer());
  EXPECT(out.to_vector(queue) == std::vector<std::int64_t>{10, 4, 3, 2, 1, 0xFFFFFFFFFF});

  const gc::Kernel fill = program.kernel("native_fill");
  fill(queue, {6}, {}, values, 3);
  EXPECT(values.to_vector(queue) == Numbers(6, 3));
  EXPECT(fill.max_group_size(both[0]) == both[0].limits.group_size);
  cl_kernel kernel = fill.native(both[0]);
  cl_program native = program.native(both[0]);
  EXPECT(ask<cl_program>(cl::clGetKernelInfo, kernel, CL_KERNEL_PROGRAM) == native);
}

void a_failed_build_throws_its_log() {
  const gc::CompileError made("a summary", "a log");
  EXPECT_TEXT(made.log(), "a log");
  EXPECT_TEXT(static_cast<const std::runtime_error&>(made).what(), "a summary\na log");
  EXPECT_THROWN(gc::CompileError, "not today",
                gc::Program(gc::Context(pocl_devices()[0]), "#error not today"));
}

}  // namespace

int main() {
  setenv("POCL_DEVICES", "pthread pthread", 1);
  SCENARIO(shapes_and_handles_are_plain_values);
  SCENARIO(a_device_says_what_its_driver_does);
  SCENARIO(a_selector_picks_a_device);
  SCENARIO(queues_and_events_order_work);
  SCENARIO(buffers_and_arrays_hold_bytes_and_values);
  SCENARIO(a_pool_shares_storage_between_steps);
  SCENARIO(a_program_takes_each_option_and_each_macro);
  SCENARIO(a_failed_build_throws_its_log);
  puts("done");
}
