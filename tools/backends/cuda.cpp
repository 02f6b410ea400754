#include <array>
#include <fstream>
#include <optional>

#include GPUSHIM_TOOL_HEADER

#include "advice.hpp"
#include "backend.hpp"
#include "messages.hpp"
#include "shared/gpu_nodes.hpp"
#include "vector_add.hpp"

namespace gpushim::tool {
namespace {

namespace cuda = gpushim::GPUSHIM_TOOL_BINDING;

// Returns nothing if there is no driver or no device.
std::optional<CUdevice> first_device() {
  const CUresult status = cuda::cuInit(0);
  if (status == CUDA_ERROR_NO_DEVICE) return std::nullopt;
  cuda::check(status);
  CUdevice device = 0;
  cuda::check(cuda::cuDeviceGet(&device, 0));
  return device;
}

std::string name_of(CUdevice device) {
  std::array<char, 256> name{};
  cuda::check(cuda::cuDeviceGetName(name.data(), static_cast<int>(name.size()), device));
  return name.data();
}

std::vector<std::string> devices() {
  int count = 0;
  if (first_device()) cuda::check(cuda::cuDeviceGetCount(&count));
  std::vector<std::string> names;
  for (int index = 0; index < count; ++index) {
    CUdevice device = 0;
    cuda::check(cuda::cuDeviceGet(&device, index));
    names.push_back(name_of(device));
  }
  return names;
}

std::string target() {
  const std::optional<CUdevice> device = first_device();
  if (!device) return "sm_80";
  int major = 0;
  int minor = 0;
  cuda::check(
      cuda::cuDeviceGetAttribute(&major, CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MAJOR, *device));
  cuda::check(
      cuda::cuDeviceGetAttribute(&minor, CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MINOR, *device));
  return "sm_" + std::to_string(major) + std::to_string(minor);
}

// The primary context is also the one that the CUDA runtime inside each of NVIDIA's libraries uses.
void use_first_device() {
  CUdevice device = 0;
  CUcontext context = nullptr;
  cuda::check(cuda::cuDeviceGet(&device, 0));
  cuda::check(cuda::cuDevicePrimaryCtxRetain(&context, device));
  cuda::check(cuda::cuCtxSetCurrent(context));
}

void* upload(const void* from, std::size_t bytes) {
  use_first_device();
  CUdeviceptr memory = 0;
  cuda::check(cuda::cuMemAlloc(&memory, bytes));
  cuda::check(cuda::cuMemcpyHtoD(memory, from, bytes));
  return reinterpret_cast<void*>(memory);  // NOLINT(performance-no-int-to-ptr)
}

// The copy waits for the default stream, which is where every check works.
void download(void* to, const void* from, std::size_t bytes) {
  cuda::check(cuda::cuMemcpyDtoH(to, reinterpret_cast<CUdeviceptr>(from), bytes));
}

Checked launch(const std::string& code) {
  const std::optional<CUdevice> device = first_device();
  if (!device) return {{}, target()};
  use_first_device();
  CUmodule module = nullptr;
  CUfunction kernel = nullptr;
  cuda::check(cuda::cuModuleLoadData(&module, code.c_str()));
  cuda::check(cuda::cuModuleGetFunction(&kernel, module, "add"));

  VectorAdd numbers;
  void* a = upload(numbers.a.data(), VectorAdd::bytes);
  void* b = upload(numbers.b.data(), VectorAdd::bytes);
  void* sum = upload(numbers.sum.data(), VectorAdd::bytes);
  unsigned count = VectorAdd::count;
  std::array<void*, 4> arguments{static_cast<void*>(&a), static_cast<void*>(&b),
                                 static_cast<void*>(&sum), &count};
  cuda::check(cuda::cuLaunchKernel(kernel, VectorAdd::blocks, 1, 1, VectorAdd::block, 1, 1, 0,
                                   nullptr, arguments.data(), nullptr));
  download(numbers.sum.data(), sum, VectorAdd::bytes);
  numbers.verify();

  return {{name_of(*device)}, ""};
}

// With a device, the driver compiles the PTX itself, so NVRTC is not needed.
Checked check() {
  if (first_device()) return launch(VectorAdd::ptx);
  return compile_and_launch(compiler_for("nvrtc"), {check, devices, nullptr, target, launch});
}

Problem kernel_module_mismatch(const std::string& answer) {
  std::string version;
  std::ifstream("/sys/module/nvidia/version") >> version;
  return {answer + " This library does not match the kernel module" +
              (version.empty() ? "." : ", which is " + version + "."),
          advice::cuda_mismatch};
}

Problems why_no_device() {
  const CUresult status = cuda::cuInit(0);
  if (status == CUDA_SUCCESS) return {};
  const char* words = nullptr;
  if (gpushim_has(cuda::library(), "cuGetErrorString") != 0) cuda::cuGetErrorString(status, &words);
  const std::string answer = "cuInit returns " + code_text(cuda::name(status), status) +
                             (words != nullptr ? std::string(": ") + words : "") + ".";
  switch (status) {
    case CUDA_ERROR_SYSTEM_DRIVER_MISMATCH:
      return {kernel_module_mismatch(answer)};
    case CUDA_ERROR_COMPAT_NOT_SUPPORTED_ON_DEVICE:
      return {{answer + " This is a forward-compatibility library, which this GPU cannot use.",
               "Take its compat folder off the library path, or update the host's driver."}};
    case CUDA_ERROR_SYSTEM_NOT_READY:
      return {{answer, "On a machine with NVSwitch, start the service nvidia-fabricmanager."}};
    case CUDA_ERROR_OUT_OF_MEMORY:
      return {{answer, advice::cuda_out_of_memory}};
    default:
      break;
  }
  const Problems nodes = check_nvidia_nodes();
  Problems problems{{answer, nodes.empty() ? advice::cuda_no_device : ""}};
  append(problems, nodes);
  return problems;
}

}  // namespace

Operations GPUSHIM_TOOL_OPERATIONS() {
  Operations operations{check, devices, nullptr, target, launch};
  operations.why_no_device = why_no_device;
  operations.hiding_variables = {"CUDA_VISIBLE_DEVICES"};
  operations.upload = upload;
  operations.download = download;
  return operations;
}

}  // namespace gpushim::tool
