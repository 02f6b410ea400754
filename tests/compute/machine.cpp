#include "compute/machine.hpp"

#include <gpushim/hip.hpp>
#include <gpushim/hiprtc.hpp>
#include <gpushim/nvrtc.hpp>

#include <cstdlib>

#include "support/config.hpp"

namespace gpushim::test {
namespace {

std::string machine_name() {
  const char* name = std::getenv("GPUSHIM_TEST_MACHINE");
  return name != nullptr ? name : "pocl";
}

gc::Backend backend_of(const std::string& machine) {
  if (machine == "cuda" || machine == "simulated-cuda") return gc::Backend::cuda;
  if (machine == "hip" || machine == "hip-on-cuda" || machine == "simulated-hip")
    return gc::Backend::hip;
  if (machine != "pocl" && machine != "oclgrind" && machine != "nvidia-opencl") {
    FAIL("GPUSHIM_TEST_MACHINE names no machine: " << machine);
  }
  return gc::Backend::opencl;
}

// Says where the libraries are, which counts only before their first use.
void prepare(const std::string& machine) {
  if (machine == "pocl") setenv("POCL_DEVICES", "pthread pthread", 1);
  if (machine == "oclgrind") {
    setenv("OCL_ICD_VENDORS", "/usr/lib/oclgrind/liboclgrind-rt-icd.so", 1);
    setenv("OCLGRIND_DATA_RACES", "1", 1);
  }
  if (machine == "hip-on-cuda") {
    for (gpushim_library* library : {hip::library(), hiprtc::library()}) {
      gpushim_set_path(library, (config::programs / "hip_on_cuda").c_str());
    }
  }
  if (machine.ends_with("cuda") && fs::exists(config::sdks / "cuda-13.2")) {
    setenv("GPUSHIM_NVRTC_PATH", libraries_of("cuda-13.2").c_str(), 0);
  }
  if (machine.starts_with("simulated")) {
    const bool is_cuda = machine == "simulated-cuda";
    setenv("GPUSHIM_DISABLE", is_cuda ? "cuda,hip,opencl,hiprtc" : "cuda,hip,opencl,nvrtc", 1);
    gpushim_library* compiler = is_cuda ? nvrtc::library() : hiprtc::library();
    if (gpushim_load(compiler) == 0) missing(gpushim_error(compiler));
  }
}

}  // namespace

Setting::Setting(const char* name, const std::string& value) : name_(name) {
  if (const char* earlier = std::getenv(name)) earlier_ = earlier;
  setenv(name, value.c_str(), 1);
}

Setting::~Setting() { earlier_ ? setenv(name_, earlier_->c_str(), 1) : unsetenv(name_); }

Machine::Machine() : name(machine_name()), backend(backend_of(name)) {
  prepare(name);
  if (name.starts_with("simulated")) simulation.emplace(backend);
  const std::map<std::string, std::string> platforms{{"pocl", "Portable Computing Language"},
                                                     {"oclgrind", "Oclgrind"},
                                                     {"nvidia-opencl", "NVIDIA CUDA"}};
  for (const gc::Device& device : gc::devices(backend)) {
    if (!platforms.contains(name) || device.platform == platforms.at(name))
      devices.push_back(device);
  }
  if (!devices.empty()) return;
  if (name == "pocl" || name == "oclgrind") missing(name + " is not installed");
  if (name == "hip") skip("there is no AMD GPU");
  static const bool has_gpu = has_nvidia_gpu();
  if (!has_gpu && !simulation) skip("there is no NVIDIA GPU");
  FAIL("there is no device for " << name);
}

Machine::~Machine() {
  if (simulation) CHECK(simulation->complaints() == Words{});
}

void Machine::need_kernels_to_run() const {
  if (simulation) SKIP("a simulation runs no kernel");
}

void Machine::need_two_devices() const {
  if (name == "pocl") REQUIRE(devices.size() == 2);
  if (devices.size() < 2) SKIP(name << " has one device");
}

void Machine::need(gc::Backend wanted) const {
  if (backend != wanted) SKIP("this is about " << gc::name(wanted));
}

Simulation& Machine::simulated() {
  if (!simulation) SKIP("this needs a simulated driver");
  return *simulation;  // NOLINT(bugprone-unchecked-optional-access): SKIP throws.
}

const char* native_fill_source(gc::Backend backend) {
  return backend == gc::Backend::opencl
             ? "kernel void fill(global int* out, int value) { out[get_global_id(0)] = value; }"
             : R"(extern "C" __global__ void fill(int* out, int value) {
                    out[blockIdx.x * blockDim.x + threadIdx.x] = value;
                  })";
}

}  // namespace gpushim::test
