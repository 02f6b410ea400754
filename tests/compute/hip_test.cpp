// Where HIP and AMD's GPUs differ from CUDA.
#include <gpushim/hip.hpp>
#include <gpushim/opencl.hpp>

#include <cstring>

#include "compute/machine.hpp"

namespace gpushim::test {

TEST_CASE_METHOD(Machine, "the layer leaves no error of its own as HIP's last") {
  need(gc::Backend::hip);
  static_cast<void>(hip::hipGetLastError());
  constexpr std::size_t too_much = std::size_t{1} << 50U;
  devices[0].limits.allocation = too_much;
  const gc::Queue queue((gc::Context(devices[0])));
  const gc::Array<int> array(queue, 4);
  const gc::Program program(queue.context(), native_fill_source(backend));
  program.kernel("fill")(queue, {4}, {}, array, 1);
  static_cast<void>(queue.record().done());
  CHECK_REFUSED("has no kernel", program.kernel("absent"));
  int on_host = 0;
  CHECK_REFUSED("not to memory that a device can use", gc::Buffer::wrap(queue, &on_host, 1));
  CHECK_REFUSED_AS(Error, "hipErrorOutOfMemory", gc::Buffer(queue, too_much));
  CHECK(hip::hipGetLastError() == hipSuccess);
}

TEST_CASE_METHOD(Machine, "the application's own last error outlasts the layer's calls") {
  if (name != "amd-model") SKIP("only ROCm 7 keeps the last error");
  REQUIRE(hip::hipSetDevice(99) == hipErrorInvalidDevice);
  {
    const gc::Queue queue((gc::Context(gc::find_device("hip"))));
    const gc::Array<int> array(queue, counting(4));
    const gc::Program program(queue.context(),
                              std::string(add_source) + native_fill_source(backend));
    program.kernel("fill")(queue, {4}, {}, array, 1);
    program.kernel("add")(queue, {4}, {}, array, array);
    static_cast<void>(queue.record().done());
    static_cast<void>(gc::Buffer(queue, 4));
  }
  CHECK(hip::hipGetLastError() == hipErrorInvalidDevice);
}

TEST_CASE_METHOD(Machine, "HIP's current device stays as it was", "[simulated-hip]") {
  simulated();
  need(gc::Backend::hip);
  hip::check(hip::hipSetDevice(1));
  {
    const gc::Context context(devices[0]);
    const gc::Queue queue(context);
    const gc::Array<int> array(queue, 4);
    gc::Program(context, native_fill_source(backend)).kernel("fill")(queue, {4}, {}, array, 1);
  }
  CHECK(simulated().launches.at(0).device == 0);
  CHECK(simulated().current_device() == 1);
  hip::check(hip::hipSetDevice(0));
}

TEST_CASE_METHOD(Ready, "HIP's legacy stream can be wrapped", "[simulated-hip]") {
  need(gc::Backend::hip);
  const gc::Queue wrapped = gc::Queue::wrap(context, hipStreamLegacy);
  CHECK(wrapped.device() == devices[0]);
  CHECK(wrapped.native() == gc::Handle(hipStreamLegacy));
  if (!simulation) CHECK(gc::Array<int>(wrapped, counting(3)).to_vector(wrapped) == counting(3));
}

TEST_CASE_METHOD(Machine, "HIP gives RDNA4 no group whose id in y or z needs more than 16 bits",
                 "[simulated-hip]") {
  Simulation& driver = simulated();
  need(gc::Backend::hip);
  driver.architectures[0] = "gfx1201";
  const gc::Context context(gc::devices(backend));
  const gc::Kernel nothing = gc::Program(context, "GC_KERNEL(nothing) {}").kernel("nothing");
  for (const gc::Device& device : context.devices())
    nothing(gc::Queue(context, device), {1, 70'000}, {1, 1});
  CHECK(driver.launches.at(0).groups == std::array{70'000U, 1U, 1U});
  CHECK(driver.launches.at(1).groups == std::array{1U, 70'000U, 1U});
}

TEST_CASE_METHOD(Machine, "an OpenCL device that is named as RDNA4 has that limit too") {
  need(gc::Backend::opencl);
  const Override renamed(
      GPUSHIM_FUNCTION(opencl, clGetDeviceInfo),
      [](auto real, cl_device_id device, cl_uint key, size_t room, void* out, size_t* size) {
        const cl_int status = real(device, key, room, out, size);
        if (key == CL_DEVICE_NAME && out != nullptr) std::memcpy(out, "gfx1200", 8);
        return status;
      });
  const gc::Device::Limits limits = gc::find_device("opencl:gfx1200").limits;
  CHECK(limits.groups[0] > 65535);
  CHECK(limits.groups[1] == 65535);
  CHECK(limits.groups[2] == 65535);
}

}  // namespace gpushim::test
