#include <gpushim/opencl.hpp>

#include <algorithm>

#include "compute/machine.hpp"

namespace gpushim::test {

TEST_CASE_METHOD(Machine, "a device has a name, memory and limits") {
  for (const gc::Device& device : devices) {
    CHECK(device.backend == backend);
    CHECK_FALSE(device.name.empty());
    CHECK(device.is_gpu == (name != "pocl" && name != "intel" && name != "rusticl"));
    CHECK(device.compute_units >= 1);
    CHECK(device.memory >= device.limits.allocation);
    CHECK(device.limits.allocation >= 1U << 20U);
    CHECK(device.limits.group_size >= 256);
    CHECK(device.limits.group_shape[2] >= 64);
    CHECK(device.limits.groups[1] >= 65535);
    CHECK(device.limits.local_memory >= 1024);
    CHECK(device.limits.constant_memory >= 65536);
    CHECK(device.version >= std::pair(1, 2));
    CHECK(std::ranges::count(gc::devices(), device) == 1);
  }
}

TEST_CASE_METHOD(Machine, "an OpenCL device has its version and its shared virtual memory") {
  need(gc::Backend::opencl);
  const auto [major, minor] = devices[0].version;
  std::array<char, 256> text{};
  opencl::check(opencl::clGetDeviceInfo(devices[0].native, CL_DEVICE_VERSION, text.size(),
                                        text.data(), nullptr));
  CHECK_THAT(text.data(), Catch::Matchers::StartsWith("OpenCL " + std::to_string(major) + "." +
                                                      std::to_string(minor) + " "));
  CHECK(devices[0].shared_virtual_memory == (name != "oclgrind"));
}

TEST_CASE_METHOD(Machine, "a device is picked by back end, index or name, in any case") {
  const gc::Device& last = devices.back();
  const std::string prefix = gc::name(backend);
  const std::vector<gc::Device> all = gc::devices();
  CHECK(gc::find_device(prefix) == gc::devices(backend).front());
  CHECK(gc::find_device(prefix + ":" + std::to_string(last.index)) == last);
  CHECK(gc::find_device(std::to_string(all.size() - 1)) == all.back());
  std::string part = last.name.substr(2);
  std::ranges::transform(part, part.begin(),
                         [](unsigned char letter) { return std::toupper(letter); });
  CHECK(gc::find_device(part).name == last.name);
  CHECK(gc::find_device(prefix + ":" + last.platform).platform == last.platform);

  CHECK_REFUSED_AS(std::runtime_error, "no device matches \"no such\"\nthere is ",
                   gc::find_device("no such"));
  CHECK_REFUSED_AS(std::runtime_error, last.name, gc::find_device(prefix + ":99"));
}

TEST_CASE_METHOD(Machine, "GPUSHIM_DEVICE picks the default, and never falls back") {
  const gc::Device& last = devices.back();
  const ScopedVariable good("GPUSHIM_DEVICE",
                            std::string(gc::name(backend)) + ":" + std::to_string(last.index));
  CHECK(gc::default_device() == last);
  const ScopedVariable bad("GPUSHIM_DEVICE", "abacus");
  CHECK_REFUSED_AS(std::runtime_error, "GPUSHIM_DEVICE=\"abacus\"", gc::default_device());
}

TEST_CASE_METHOD(Machine, "a long number is a part of a name") {
  simulated();
  CHECK(gc::find_device(Simulation::model_numbers[1]) == devices[1]);
}

TEST_CASE_METHOD(Machine, "no device is an empty list, and the default says why",
                 "[simulated-hip]") {
  simulated().device_count = 0;
  CHECK(gc::devices().empty());
  CHECK_REFUSED_AS(std::runtime_error, "there is no CUDA, HIP or OpenCL device",
                   gc::default_device());
  CHECK_REFUSED_AS(std::runtime_error, "GPUSHIM_DISABLE", gc::default_device());
}

TEST_CASE_METHOD(Machine, "the default passes over a device that has no compiler",
                 "[simulated-hip]") {
  simulated();
  need(gc::Backend::hip);
  const Simulation without_nvrtc(gc::Backend::cuda);
  CHECK(gc::devices().front().backend == gc::Backend::cuda);
  CHECK(gc::default_device() == devices[0]);
  const gc::Context context(gc::find_device("cuda"));
  CHECK_REFUSED_AS(Error, "nvrtc", gc::Program(context, add_source));
}

TEST_CASE_METHOD(Machine, "a broken OpenCL device hides no other") {
  need(gc::Backend::opencl);
  need_two_devices();
  const Override broken(GPUSHIM_FUNCTION(opencl, clGetDeviceInfo),
                        [&](auto real, cl_device_id device, auto... rest) {
                          return devices[0].native == gc::Handle(device) ? CL_OUT_OF_RESOURCES
                                                                         : real(device, rest...);
                        });
  const std::vector<gc::Device> left = gc::devices(backend);
  CHECK(std::ranges::count(left, devices[0]) == 0);
  CHECK(std::ranges::count(left, devices[1]) == 1);
}

TEST_CASE_METHOD(Machine, "a shape counts its items, and refuses what it cannot hold") {
  const gc::Shape shape{2, 3U, std::size_t{4}};
  CHECK(shape.rank() == 3);
  CHECK(shape.count() == 2UL * 3 * 4);
  CHECK(shape[2] == 4);
  CHECK(shape[7] == 1);
  CHECK(shape == gc::Shape(std::vector<std::size_t>{2, 3, 4}));
  CHECK(shape != gc::Shape(2, 3, 4, 1));
  CHECK_REFUSED("negative size -1", gc::Shape(4, -1));
  CHECK_REFUSED("too large", gc::Shape(1ULL << 32U, 1ULL << 32U));
  CHECK_REFUSED("at most 8", gc::Shape(std::vector<std::size_t>(9, 1)));
}

}  // namespace gpushim::test
