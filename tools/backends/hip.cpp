#include <array>

#include GPUSHIM_TOOL_HEADER

#include "advice.hpp"
#include "backend.hpp"
#include "messages.hpp"
#include "shared/gpu_nodes.hpp"
#include "vector_add.hpp"

namespace gpushim::tool {
namespace {

namespace hip = gpushim::GPUSHIM_TOOL_BINDING;

// The list is empty if HIP is not installed or has no device.
std::vector<hipDeviceProp_t> all_properties() {
  int count = 0;
  const hipError_t status = hip::hipGetDeviceCount(&count);
  if (status != hipErrorNoDevice) hip::check(status);
  std::vector<hipDeviceProp_t> all;
  for (int index = 0; index < count; ++index)
    hip::check(hip::hipGetDeviceProperties(&all.emplace_back(), index));
  return all;
}

std::vector<std::string> devices() {
  std::vector<std::string> names;
  for (const hipDeviceProp_t& device : all_properties()) names.emplace_back(device.name);
  return names;
}

std::string target() {
  const std::vector<hipDeviceProp_t> all = all_properties();
  return all.empty() ? "gfx90a" : all.front().gcnArchName;
}

void* upload(const void* from, std::size_t bytes) {
  void* memory = nullptr;
  hip::check(hip::hipMalloc(&memory, bytes));
  hip::check(hip::hipMemcpy(memory, from, bytes, hipMemcpyHostToDevice));
  return memory;
}

void download(void* to, const void* from, std::size_t bytes) {
  hip::check(hip::hipMemcpy(to, from, bytes, hipMemcpyDeviceToHost));
}

Checked launch(const std::string& code) {
  const std::vector<std::string> names = devices();
  if (names.empty()) return {{}, target()};
  hipModule_t module = nullptr;
  hipFunction_t kernel = nullptr;
  hip::check(hip::hipModuleLoadData(&module, code.data()));
  hip::check(hip::hipModuleGetFunction(&kernel, module, "add"));

  VectorAdd numbers;
  void* a = upload(numbers.a.data(), VectorAdd::bytes);
  void* b = upload(numbers.b.data(), VectorAdd::bytes);
  void* sum = upload(numbers.sum.data(), VectorAdd::bytes);
  unsigned count = VectorAdd::count;
  std::array<void*, 4> arguments{static_cast<void*>(&a), static_cast<void*>(&b),
                                 static_cast<void*>(&sum), &count};
  hip::check(hip::hipModuleLaunchKernel(kernel, VectorAdd::blocks, 1, 1, VectorAdd::block, 1, 1, 0,
                                        nullptr, arguments.data(), nullptr));
  download(numbers.sum.data(), sum, VectorAdd::bytes);
  numbers.verify();
  return {{names.front()}, ""};
}

Checked check() {
  return compile_and_launch(compiler_for("hiprtc"), {check, devices, nullptr, target, launch});
}

Problems why_no_device() {
  int count = 0;
  const hipError_t status = hip::hipGetDeviceCount(&count);
  if (status == hipSuccess && count != 0) return {};
  std::string answer = "hipGetDeviceCount returns " + code_text(hip::name(status), status);
  if (status == hipSuccess) {
    answer = "hipGetDeviceCount counts no device";
  } else if (gpushim_has(hip::library(), "hipGetErrorString") != 0) {
    if (const char* words = hip::hipGetErrorString(status)) answer.append(": ").append(words);
  }
  const Problems nodes = check_amd_nodes();
  Problems problems{{answer + ".", nodes.empty() ? advice::hip_no_device : ""}};
  append(problems, nodes);
  return problems;
}

}  // namespace

Operations GPUSHIM_TOOL_OPERATIONS() {
  Operations operations{check, devices, nullptr, target, launch};
  operations.why_no_device = why_no_device;
  operations.hiding_variables = {"HIP_VISIBLE_DEVICES", "ROCR_VISIBLE_DEVICES",
                                 "CUDA_VISIBLE_DEVICES", "GPU_DEVICE_ORDINAL"};
  operations.upload = upload;
  operations.download = download;
  return operations;
}

}  // namespace gpushim::tool
