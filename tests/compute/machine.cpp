#include "compute/machine.hpp"

#include <gpushim/hip.hpp>
#include <gpushim/hiprtc.hpp>
#include <gpushim/nvrtc.hpp>

#include <unistd.h>

#include <algorithm>
#include <cstdlib>
#include <fstream>

#include "amd_model/model.hpp"
#include "support/config.hpp"

namespace gpushim::test {
namespace {

constexpr const char* pocl_icd = "/etc/OpenCL/vendors/pocl.icd";
constexpr const char* oclgrind_library = "/usr/lib/oclgrind/liboclgrind-rt-icd.so";

std::string machine_name() {
  const char* name = std::getenv("GPUSHIM_TEST_MACHINE");
  return name != nullptr ? name : "pocl";
}

const std::map<std::string, std::string> opencl_platforms{{"pocl", "Portable Computing Language"},
                                                          {"oclgrind", "Oclgrind"},
                                                          {"intel", "Intel(R) OpenCL"},
                                                          {"rusticl", "rusticl"},
                                                          {"nvidia-opencl", "NVIDIA CUDA"}};

gc::Backend backend_of(const std::string& machine) {
  if (machine == "cuda" || machine == "simulated-cuda") return gc::Backend::cuda;
  if (machine == "hip" || machine == "hip-on-cuda" || machine == "simulated-hip" ||
      machine == "amd-model") {
    return gc::Backend::hip;
  }
  if (!opencl_platforms.contains(machine))
    FAIL("GPUSHIM_TEST_MACHINE names no machine: " << machine);
  return gc::Backend::opencl;
}

// Points to the machine's libraries. This has an effect only before they are first used.
void prepare(const std::string& machine) {
  if (machine == "pocl") setenv("POCL_DEVICES", "pthread pthread", 1);
  if (machine == "oclgrind") {
    setenv("OCL_ICD_VENDORS", oclgrind_library, 1);
    setenv("OCLGRIND_DATA_RACES", "1", 1);
  }
  if (machine == "rusticl") setenv("RUSTICL_ENABLE", "llvmpipe", 1);
  // These skip if the SDK is absent. CMakeLists.txt starts the suite on that SDK.
  if (machine == "intel") sdk("intel-opencl-2026.2");
  if (machine == "amd-model") rocm_for_model();
  if (machine == "hip-on-cuda") {
    if (!fs::exists(config::programs / "hip_on_cuda")) sdk("rocm-7.2.4");  // It needs the headers.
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
    if (gpushim_load(compiler) == 0) {
      sdk(is_cuda ? "cuda-13.2" : "rocm-7.2.4");  // Skips if the compiler's SDK is absent.
      FAIL(gpushim_error(compiler));
    }
  }
}

std::size_t count_nvidia_gpus() {
  const Words lines = lines_of(run({"sh", "-c", "nvidia-smi --list-gpus"}, machine_settings()).out);
  return std::ranges::count_if(lines,
                               [](const std::string& line) { return line.starts_with("GPU "); });
}

std::size_t count_amd_gpus() {
  if (access("/dev/kfd", R_OK | W_OK) != 0) return 0;
  std::size_t count = 0;
  std::error_code absent;
  for (const auto& node : fs::directory_iterator("/sys/class/kfd/kfd/topology/nodes", absent)) {
    unsigned id = 0;  // A CPU's node has the id 0.
    std::ifstream(node.path() / "gpu_id") >> id;
    if (id != 0) ++count;
  }
  return count;
}

// How many devices the layer must find at least. A test skips only on this count, which does not
// come from gpushim, so that a fault in listing devices fails the tests and cannot skip them.
std::size_t expected_devices(const std::string& machine) {
  if (machine.starts_with("simulated")) return Simulation::model_numbers.size();
  if (machine == "pocl") return fs::exists(pocl_icd) ? 2 : 0;
  if (machine == "oclgrind") return fs::exists(oclgrind_library) ? 1 : 0;
  if (machine == "intel" || machine == "rusticl" || machine == "amd-model") return 1;
  static const std::size_t gpus = machine == "hip" ? count_amd_gpus() : count_nvidia_gpus();
  const bool some_may_be_hidden = std::ranges::any_of(
      std::array{"CUDA_VISIBLE_DEVICES", "HIP_VISIBLE_DEVICES", "ROCR_VISIBLE_DEVICES"},
      [](const char* variable) { return std::getenv(variable) != nullptr; });
  return some_may_be_hidden ? std::min<std::size_t>(gpus, 1) : gpus;
}

}  // namespace

ScopedVariable::ScopedVariable(const char* name, const std::string& value) : name_(name) {
  if (const char* earlier = std::getenv(name)) earlier_ = earlier;
  setenv(name, value.c_str(), 1);
}

ScopedVariable::~ScopedVariable() {
  earlier_ ? setenv(name_, earlier_->c_str(), 1) : unsetenv(name_);
}

Machine::Machine() : name(machine_name()), backend(backend_of(name)) {
  prepare(name);
  if (name.starts_with("simulated")) simulation.emplace(backend);
  for (const gc::Device& device : gc::devices(backend)) {
    if (backend != gc::Backend::opencl || device.platform == opencl_platforms.at(name))
      devices.push_back(device);
  }
  if (!devices.empty()) return;
  if (expected_devices(name) != 0) FAIL("the layer found no device for " << name);
  if (name == "pocl" || name == "oclgrind") missing(name + " is not installed");
  skip(name == "hip" ? "there is no AMD GPU" : "there is no NVIDIA GPU");
}

Machine::~Machine() {
  if (simulation) CHECK(simulation->violations() == Words{});
}

void Machine::need_kernels_to_run() const {
  if (simulation) SKIP("a simulation runs no kernel");
}

void Machine::need_two_devices() const {
  if (devices.size() >= 2) return;
  if (expected_devices(name) >= 2) FAIL("the layer found only one device for " << name);
  SKIP(name << " has one device");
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
