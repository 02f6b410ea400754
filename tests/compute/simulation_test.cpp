// Tests that need a simulated driver: failures, and devices and versions that the machine lacks.
#include <gpushim/cuda.hpp>
#include <gpushim/nvrtc.hpp>

#include "compute/machine.hpp"
#include "support/config.hpp"
#include "support/toolchain.hpp"
#include "vendor/elf.hpp"

namespace gpushim::test {
namespace {

void use_everything(const std::vector<gc::Device>& devices) {
  const gc::Context context(devices);
  const gc::Queue first(context);
  const gc::Queue second(context, devices[1]);
  gc::Program::Options options;
  options.constants["weights"] = counting(4);
  const gc::Kernel add = gc::Program(context, add_source, options).kernel("add");
  const gc::Array<int> a(first, counting(8));
  const gc::Array<int> b(first, a.shape(), gc::Pool(first).during(0, 0));
  const gc::Array<int> c(second, a.shape());
  const gc::Event start = first.record();
  b.copy_from(first, a, gc::Blocking::no);
  add(first, a.shape(), {}, a, b);
  second.wait(first.record());
  c.copy_from(second, a, gc::Blocking::no);
  gc::Buffer::wrap(gc::Queue::wrap(context, second.native()), c.native(), 4);
  static_cast<void>(start.done());
  static_cast<void>(first.record().seconds_since(start));
  static_cast<void>(c.to_vector(second));
}

}  // namespace

TEST_CASE_METHOD(Machine, "whichever call fails, it throws the driver's error and nothing leaks",
                 "[simulated-hip]") {
  Simulation& driver = simulated();
  int failures = 0;
  for (int call = 0; driver.calls_before_failure < 0; ++call) {
    CAPTURE(call);
    driver.calls_before_failure = call;
    try {
      use_everything(devices);
    } catch (const Error& error) {
      ++failures;
      CHECK(error.code() == Simulation::out_of_memory);
      CHECK_THAT(error.what(),
                 Catch::Matchers::Matches(
                     "could not .+: (CUDA_ERROR_OUT_OF_MEMORY|hipErrorOutOfMemory) \\(2\\)"));
    }
    REQUIRE(driver.violations() == Words{});
  }
  CHECK(failures > 40);  // The loop did not end early.
}

TEST_CASE_METHOD(Machine, "the simulation notices a leak") {
  simulated();
  const gc::Buffer held(gc::Queue(gc::Context{devices[0]}), 1);
  CHECK(simulated().violations().front() == "leaked memory");
}

TEST_CASE_METHOD(Machine, "objects are destroyed without an error after the device is lost",
                 "[simulated-hip]") {
  simulated();
  {
    const gc::Context context(devices[0]);
    const gc::Queue queue(context);
    const gc::Array<int> array(queue, 4);
    const gc::Kernel add = gc::Program(context, add_source).kernel("add");
    const gc::Event event = queue.record();
    simulated().is_lost = true;
    CHECK_REFUSED_AS(Error, "could not launch kernel \"add\" on",
                     add(queue, {4}, {}, array, array));
  }
  CHECK(gc::devices().empty());
  simulation.reset();  // A lost device frees nothing, so skip the check for leaks.
}

TEST_CASE_METHOD(Ready, "a launch works whether or not the driver needs its context to be current",
                 "[simulated-hip]") {
  Simulation& driver = simulated();
  driver.launch_needs_context = GENERATE(false, true);
  const gc::Kernel nothing = gc::Program(context, "GC_KERNEL(nothing) {}").kernel("nothing");
  for (const gc::Queue& on :
       {gc::Queue::wrap(context, nullptr), queue, gc::Queue(context, devices[1])}) {
    nothing(on, {1}, {});
    CHECK(driver.launches.back().device == static_cast<int>(on.device().index));
  }
  CHECK(driver.launches.size() == 3);
  CHECK(driver.refused_launches ==
        (driver.launch_needs_context && backend == gc::Backend::cuda ? 1 : 0));
}

TEST_CASE_METHOD(Ready, "an argument must have the size that a CUDA 12.4 driver reports") {
  Simulation& driver = simulated();
  need(gc::Backend::cuda);
  const std::array sizes{sizeof(int*), sizeof(int)};
  const Override parameters(
      GPUSHIM_FUNCTION(cuda, cuFuncGetParamInfo),
      [&](CUfunction /*kernel*/, std::size_t index, std::size_t* /*offset*/, std::size_t* size) {
        if (index >= sizes.size()) return CUDA_ERROR_INVALID_VALUE;
        *size = sizes[index];
        return CUDA_SUCCESS;
      });
  const gc::Kernel fill = gc::Program(context, native_fill_source(backend)).kernel("fill");
  const gc::Array<int> out(queue, 4);
  CHECK_REFUSED("argument 1 of kernel \"fill\" must have 8 bytes, not 4",
                fill(queue, {4}, {}, 1, 1));
  CHECK_REFUSED("argument 2 of kernel \"fill\" must have 4 bytes, not 8",
                fill(queue, {4}, {}, out, 1.0));
  CHECK_REFUSED("takes 2 arguments, not 1", fill(queue, {4}, {}, out));
  fill(queue, {4}, {}, out, 1);
  CHECK(driver.launches.size() == 1);
}

TEST_CASE_METHOD(Machine, "NVRTC makes a CUBIN for a device that it knows, whatever the driver") {
  Simulation& driver = simulated();
  need(gc::Backend::cuda);
  const auto image_for = [&](std::pair<int, int> capability, const Words& flags = {}) {
    driver.capability = capability;
    gc::Program::Options options;
    options.flags = flags;
    const gc::Program program(gc::Context(gc::find_device("cuda")), add_source, options);
    return driver.images.back();
  };
  using Catch::Matchers::ContainsSubstring;
  constexpr int cuda_12_8 = 12080;
  constexpr int cuda_13_0 = 13000;
  constexpr int cuda_13_2 = 13020;
  for (const int version : {cuda_13_0, cuda_13_2}) {
    driver.driver_version = version;
    CHECK_THAT(describe_elf(image_for({8, 6})), ContainsSubstring("NVIDIA CUDA"));
    CHECK_THAT(driver.images.back(), ContainsSubstring("sm_86"));
  }
  // A device that is newer than NVRTC gets PTX for the newest architecture that NVRTC knows.
  CHECK_THAT(image_for({19, 0}), ContainsSubstring(".target sm_12"));
  CHECK_THAT(image_for({9, 0}, {"-arch=compute_80"}), ContainsSubstring(".target sm_80"));
  CHECK_REFUSED_AS(std::runtime_error, "compute capability 5.2, which NVRTC 13", image_for({5, 2}));

  driver.driver_version = cuda_12_8;
  driver.loads_to_refuse = 1;
  CHECK_REFUSED_AS(Error, "driver is for CUDA 12 while NVRTC is 13", image_for({8, 6}));
}

TEST_CASE_METHOD(Machine, "hipRTC compiles for each device's own target", "[simulated-hip]") {
  Simulation& driver = simulated();
  need(gc::Backend::hip);
  const gc::Program program(gc::Context{devices}, add_source);
  REQUIRE(driver.images.size() == 2);
  CHECK_THAT(describe_elf(driver.images[0]),
             Catch::Matchers::ContainsSubstring("gfx90a, xnack off"));
  CHECK_THAT(driver.images[1], Catch::Matchers::ContainsSubstring("amdhsa--gfx1100"));
}

TEST_CASE_METHOD(Machine, "the virtual ids cost a kernel no scratch memory") {
  simulated();
  need(gc::Backend::cuda);
  gc::Program::Options options;
  options.flags = {"--ptxas-options=-v"};
  const gc::Program program(gc::Context{devices[0]}, R"(
    __device__ int variable;  // With this, the first build has the ids of folded launches too.
    GC_KERNEL(ids, GC_GLOBAL GC_UINT64* out) {
      if (GC_INSIDE()) out[GC_GLOBAL_ID(0)] = GC_GLOBAL_ID(1) + GC_GROUP_ID(4) + GC_GLOBAL_SIZE(7);
    })",
                            options);
  const std::string& log = program.log();
  const std::size_t end = log.find(" bytes stack frame", log.find("properties for gc_kernel_ids"));
  CHECK(log.substr(end - 2, 2) == " 0");
}

TEST_CASE_METHOD(Machine, "the layer calls nothing that CUDA 12.0 or ROCm 6.3 lacks",
                 "[simulated-hip]") {
  simulated();
  const bool is_cuda = backend == gc::Backend::cuda;
  const std::string prefix = is_cuda ? "gpushim_cuda13_slot_" : "gpushim_hip7_slot_";
  const std::string header =
      is_cuda ? read(sdk("cuda-12.0") / "targets/x86_64-linux/include/cuda.h") : "";
  const std::set<std::string> exports =
      is_cuda ? std::set<std::string>()
              : symbols({"-D", libraries_of("rocm-6.3.3") / "libamdhip64.so.6"});
  Words lacking;
  int used = 0;
  for (const std::string& symbol :
       symbols({"-u", "-C", config::archives / "libgpushim_compute.a"})) {
    const std::size_t start = symbol.find(prefix);
    if (start == std::string::npos) continue;
    ++used;
    const std::string function = symbol.substr(start + prefix.size());
    if (header.find(function) == std::string::npos && !exports.contains(function))
      lacking.push_back(function);
  }
  CHECK(used > 25);  // The prefix still matches the slots' names.
  // The layer checks the driver's version before it calls cuFuncGetParamInfo.
  CHECK(lacking == (is_cuda ? Words{"cuFuncGetParamInfo"} : Words{}));
}

}  // namespace gpushim::test
