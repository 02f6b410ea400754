// The checks of HIP and hipRTC.
#include <array>
#include <optional>

#include <gpushim/hip.hpp>
#include <gpushim/hiprtc.hpp>

#include "smoke/checks.hpp"

namespace gpushim::tool {
namespace {

// Nothing if there is no runtime or no device.
std::optional<hipDeviceProp_t> first_device() {
  int count = 0;
  const hipError_t status = hip::hipGetDeviceCount(&count);
  if (status != hipErrorNoDevice) hip::check(status);
  if (count == 0) return std::nullopt;
  hipDeviceProp_t properties{};
  hip::check(hip::hipGetDeviceProperties(&properties, 0));
  return properties;
}

int* upload(const std::vector<int>& numbers) {
  int* memory = nullptr;
  hip::check(hip::hipMalloc(&memory, VectorAdd::bytes));
  hip::check(hip::hipMemcpy(memory, numbers.data(), VectorAdd::bytes, hipMemcpyHostToDevice));
  return memory;
}

}  // namespace

std::string hip_target() {
  const auto device = first_device();
  return device ? device->gcnArchName : "gfx90a";
}

Checked run_on_hip(const std::string& code, const std::string& target) {
  VectorAdd::verify_compiled(code);
  const auto device = first_device();
  if (!device) return {"", target};
  hipModule_t module = nullptr;
  hipFunction_t kernel = nullptr;
  hip::check(hip::hipModuleLoadData(&module, code.data()));
  hip::check(hip::hipModuleGetFunction(&kernel, module, "add"));

  VectorAdd numbers;
  int* a = upload(numbers.a);
  int* b = upload(numbers.b);
  int* sum = upload(numbers.sum);
  unsigned count = VectorAdd::count;
  std::array<void*, 4> arguments{static_cast<void*>(&a), static_cast<void*>(&b),
                                 static_cast<void*>(&sum), &count};
  hip::check(hip::hipModuleLaunchKernel(kernel, VectorAdd::blocks, 1, 1, VectorAdd::block, 1, 1, 0,
                                        nullptr, arguments.data(), nullptr));
  hip::check(hip::hipMemcpy(numbers.sum.data(), sum, VectorAdd::bytes, hipMemcpyDeviceToHost));
  numbers.verify();
  return {device->name, ""};
}

Checked check_hip() {
  if (!hiprtc::available()) {
    throw NotInstalled(std::string("the check compiles with hipRTC. ") +
                       gpushim_error(hiprtc::library()));
  }
  return check_hiprtc();
}

Checked check_hiprtc() {
  hiprtcProgram program = nullptr;
  hiprtc::check(hiprtc::hiprtcCreateProgram(&program, VectorAdd::cuda_source, "add.hip", 0, nullptr,
                                            nullptr));
  const std::string target = hip_target();
  const std::string architecture = "--offload-arch=" + target;
  const char* option = architecture.c_str();
  std::size_t size = 0;
  if (const hiprtcResult status = hiprtc::hiprtcCompileProgram(program, 1, &option);
      status != HIPRTC_SUCCESS) {
    hiprtc::check(hiprtc::hiprtcGetProgramLogSize(program, &size));
    std::string log(size, '\0');
    hiprtc::check(hiprtc::hiprtcGetProgramLog(program, log.data()));
    throw std::runtime_error(hiprtc::name(status) + ("\n" + log));
  }
  hiprtc::check(hiprtc::hiprtcGetCodeSize(program, &size));
  std::string code(size, '\0');
  hiprtc::check(hiprtc::hiprtcGetCode(program, code.data()));
  return run_on_hip(code, target);
}

}  // namespace gpushim::tool
