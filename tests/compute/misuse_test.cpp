#include "compute/machine.hpp"

namespace gpushim::test {

TEST_CASE_METHOD(Machine, "a context refuses devices that cannot work together") {
  gc::Device other = devices[0];
  other.backend = backend == gc::Backend::cuda ? gc::Backend::hip : gc::Backend::cuda;
  CHECK_REFUSED("at least one device", gc::Context(std::vector<gc::Device>()));
  CHECK_REFUSED("twice", gc::Context({devices[0], devices[0]}));
  CHECK_REFUSED("two back ends", gc::Context({devices[0], other}));
  CHECK_REFUSED("take one from devices()", gc::Context(gc::Device()));
  CHECK_REFUSED("null context", gc::Context::wrap(backend, nullptr));
  CHECK_REFUSED("HIP has no contexts", gc::Context::wrap(gc::Backend::hip, &other));
  CHECK_REFUSED("is not a device of this context", gc::Queue(gc::Context(devices[0]), other));
  if (backend != gc::Backend::opencl) return;
  for (const gc::Device& device : gc::devices(backend)) {
    if (device.platform != devices[0].platform)
      CHECK_REFUSED("two OpenCL platforms", gc::Context({devices[0], device}));
  }
  devices[0].version = {1, 1};
  CHECK_REFUSED("needs 1.2", gc::Context(devices[0]));
}

TEST_CASE_METHOD(Ready, "a queue of another context is refused") {
  const gc::Queue foreign((gc::Context(device)));
  const gc::Array<int> ours(queue, 4);
  const gc::Array<int> theirs(foreign, 4);
  const gc::Program program(context, add_source);
  const gc::Kernel add = program.kernel("add");
  CHECK_REFUSED("the buffer belongs to another context", ours.to_vector(foreign));
  CHECK_REFUSED("the buffer belongs to another context", ours.write(foreign, counting(4)));
  CHECK_REFUSED("the source belongs to another context", ours.copy_from(queue, theirs));
  CHECK_REFUSED("the destination belongs to another context", theirs.copy_from(queue, ours));
  CHECK_REFUSED("the program \"source\" belongs to another context",
                add(foreign, {4}, {}, theirs, theirs));
  CHECK_REFUSED("argument 2 of kernel \"add\" belongs to another context",
                add(queue, {4}, {}, ours, theirs));
  CHECK_REFUSED("another context", program.constant(foreign, "any"));
  CHECK_REFUSED("the event belongs to another context", queue.wait(foreign.record()));
  CHECK_REFUSED("another context", queue.record().seconds_since(foreign.record()));
  if (backend != gc::Backend::opencl) return;
  CHECK_REFUSED("another context", gc::Queue::wrap(context, foreign.native()));
  CHECK_REFUSED("another context", gc::Buffer::wrap(queue, theirs.native(), 4));
}

TEST_CASE_METHOD(Ready, "a queue of another device is refused", "[simulated-hip]") {
  need_two_devices();
  const gc::Queue second(context, devices[1]);
  const gc::Array<int> here(queue, 4);
  const gc::Array<int> there(second, 4);
  gc::Program::Options options;
  options.devices = {devices[0]};
  const gc::Program program(context, add_source, options);
  const gc::Kernel add = program.kernel("add");
  const std::string second_name =
      ":" + std::to_string(devices[1].index) + " (" + devices[1].name + ")";
  CHECK_REFUSED(second_name, here.to_vector(second));
  CHECK_REFUSED("the destination is on", here.copy_from(second, gc::Array<int>(queue, 4)));
  CHECK_REFUSED("argument 2 of kernel \"add\" is on", add(queue, {4}, {}, here, there));
  CHECK_REFUSED("was not built for", add(second, {4}, {}, there, there));
  CHECK_REFUSED("was not built for", program.native(devices[1]));
  CHECK_REFUSED("cannot time from an event on", second.record().seconds_since(queue.record()));
  const gc::Context alone(devices[1]);
  CHECK_REFUSED("is not a device of this context", gc::Program(alone, add_source, options));
  CHECK_REFUSED("another context or device", gc::Queue::wrap(alone, queue.native()));
  if (backend != gc::Backend::opencl)
    CHECK_REFUSED("is not on", gc::Buffer::wrap(queue, there.native(), 4));
}

TEST_CASE_METHOD(Ready, "a wrong size, shape or region is refused") {
  constexpr std::size_t huge = ~std::size_t{0};
  const gc::Buffer buffer(queue, 1024);
  std::array<char, 8> host{};
  CHECK_REFUSED("a write of 8 bytes at offset 1020 is out of the bounds of a buffer of 1024",
                buffer.write(queue, host.data(), 8, 1020));
  CHECK_REFUSED("out of the bounds", buffer.read(queue, host.data(), 8, huge - 3));
  CHECK_REFUSED("null pointer", buffer.read(queue, nullptr, 8));
  CHECK_REFUSED("out of the bounds", buffer.region(0, 1025));
  CHECK_REFUSED("out of the bounds", buffer.region(512, huge));
  CHECK_REFUSED("out of the bounds", buffer.region(0, 512).region(512, 1));
  CHECK_REFUSED("cannot start at byte 2 of its memory: its elements need a multiple of 4",
                gc::Array<int>(buffer.region(2, 4), 1));
  CHECK_REFUSED("a pattern of 3 bytes cannot fill a buffer of 1024", buffer.fill(queue, "abc", 3));
  CHECK_REFUSED("a pattern of 0 bytes", buffer.fill(queue, "", 0));
  CHECK_REFUSED("null pointer", buffer.fill(queue, nullptr, 1));
  CHECK_REFUSED("too many bytes", gc::PinnedArray<int>(context, huge / 2));
  CHECK_REFUSED("8 bytes to one of 1024", buffer.copy_from(queue, gc::Buffer(queue, 8)));
  CHECK_REFUSED("is larger than", gc::Buffer(queue, huge));
  CHECK_REFUSED("null buffer", gc::Buffer::wrap(queue, nullptr, 8));
  if (backend != gc::Backend::opencl) {
    CHECK_REFUSED("not to memory that a device can use", gc::Buffer::wrap(queue, host.data(), 8));
  }

  const gc::Array<int> array(queue, {2, 3});
  std::vector<int> five(5);
  CHECK_REFUSED("{2, 3} has 6 elements, and the host's has 5", gc::Array<int>(queue, {2, 3}, five));
  CHECK_REFUSED("the host's has 5", array.write(queue, five));
  CHECK_REFUSED("the host's has 5", array.read(queue, five));
  CHECK_REFUSED("shape {3, 2} to one of {2, 3}",
                array.copy_from(queue, gc::Array<int>(queue, {3, 2})));
  CHECK_REFUSED("a slice of 2 from 2 is out of the bounds of the last dimension of {2, 3}",
                array.slice(2, 2));
  CHECK_REFUSED("out of the bounds", array.slice(1, huge));
  CHECK_REFUSED("needs 1028 bytes", gc::Array<int>(buffer, 257));
  CHECK_REFUSED("too many bytes", gc::Array<int>(queue, huge / 2));
  CHECK_REFUSED("at least one dimension", gc::Array<int>(queue, gc::Shape()));
}

TEST_CASE_METHOD(Ready, "a wrong launch size is refused") {
  const gc::Program program(context, std::string(add_source) + native_fill_source(backend));
  const gc::Kernel add = program.kernel("add");
  const gc::Kernel fill = program.kernel("fill");
  const gc::Array<int> a(queue, 4);
  CHECK_REFUSED("at least one dimension", add(queue, {}, {}, a, a));
  CHECK_REFUSED("number of dimensions", add(queue, {4}, {2, 2}, a, a));
  CHECK_REFUSED("{0} is empty", add(queue, {4}, {0}, a, a));
  CHECK_REFUSED("can have in a group", add(queue, {4}, {add.max_group_size(device) + 1}, a, a));
  CHECK_REFUSED("too large to round up", add(queue, {~std::size_t{0}}, {}, a, a));
  CHECK_REFUSED("not a multiple of the local size, and kernel \"fill\" is not a GC_KERNEL",
                fill(queue, {4}, {3}, a, 1));
  CHECK_REFUSED("is not a GC_KERNEL", fill(queue, {1, 1, 1, 2}, {}, a, 1));
  CHECK_REFUSED("past the limits", fill(queue, {1ULL << 50U}, {}, a, 1));
  if (simulation) CHECK(simulation->launches.empty());
}

TEST_CASE_METHOD(Ready, "wrong arguments are refused where the back end can tell") {
  const gc::Program program(context, std::string(add_source) + native_fill_source(backend));
  const gc::Kernel add = program.kernel("add");
  const gc::Kernel fill = program.kernel("fill");
  const gc::Array<int> a(queue, 4);
  CHECK_REFUSED("kernel \"add\" takes 2 arguments, not 1", add(queue, {4}, {}, a));
  CHECK_REFUSED("takes 2 arguments, not 3", add(queue, {4}, {}, a, a, a));
  if (simulation || backend == gc::Backend::hip) return;
  CHECK_REFUSED("takes 2 arguments, not 0", fill(queue, {4}, {}));
  CHECK_REFUSED("argument 2 of kernel \"fill\"", fill(queue, {4}, {}, a, 1.0));
  CHECK_REFUSED("argument 2 of kernel \"fill\"", fill(queue, {4}, {}, a, a));
  if (backend != gc::Backend::opencl) return;
  CHECK_REFUSED("must be a value, not a buffer", fill(queue, {4}, {}, a, a));
  gc::Program::Options linked;
  linked.headers["unused.h"] = "";
  const gc::Program second(
      context, std::string(add_source) + "kernel void scratch(local int* p) {}", linked);
  CHECK_REFUSED("must be a buffer", second.kernel("add")(queue, {4}, {}, a, std::uint64_t{1234}));
  CHECK_REFUSED("points to local memory", second.kernel("scratch")(queue, {4}, {}, a));
}

TEST_CASE_METHOD(Machine, "a wrong name, source or constant array is refused") {
  using namespace std::string_literals;
  constexpr std::size_t room = 65536;  // AMD's GPUs have gigabytes, which are slow to fill.
  devices[0].limits.constant_memory = room;
  const gc::Context context(devices[0]);
  const gc::Program program(context, add_source);
  CHECK_REFUSED("has no kernel \"ad\"", program.kernel("ad"));
  CHECK_REFUSED("has no kernel \"\"", program.kernel(""));
  CHECK_REFUSED("has no kernel \"add\"", gc::Program(context, "").kernel("add"));
  CHECK_REFUSED("zero byte at offset 3", gc::Program(context, "\xFF\xFEG\0K\0"s));
  const auto with_constant = [&](const std::string& constant, std::size_t count) {
    gc::Program::Options options;
    options.constants[constant] = std::vector<char>(count);
    return gc::Program(context, add_source, options);
  };
  CHECK_REFUSED("\"a b\" is not an identifier", with_constant("a b", 1));
  CHECK_REFUSED("no elements", with_constant("a", 0));
  CHECK_REFUSED("has room for", with_constant("a", room + 1));
}

}  // namespace gpushim::test
