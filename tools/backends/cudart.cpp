#include GPUSHIM_TOOL_HEADER

#include "backend.hpp"
#include "messages.hpp"
#include "vector_add.hpp"

namespace gpushim::tool {
namespace {

namespace cudart = gpushim::GPUSHIM_TOOL_BINDING;

// With no driver at all, the runtime says that the driver is too old.
bool lacks_driver() {
  int version = 0;
  return cudart::cudaDriverGetVersion(&version) == cudaSuccess && version == 0;
}

std::vector<std::string> devices() {
  int count = 0;
  const cudaError_t status = cudart::cudaGetDeviceCount(&count);
  if (status == cudaErrorNoDevice || (status != cudaSuccess && lacks_driver())) return {};
  cudart::check(status);
  std::vector<std::string> names;
  for (int index = 0; index < count; ++index) {
    cudaDeviceProp properties{};
    cudart::check(cudart::cudaGetDeviceProperties(&properties, index));
    names.emplace_back(properties.name);
  }
  return names;
}

// The driver compiles the PTX, so NVRTC is not needed.
Checked check() {
  const std::vector<std::string> names = devices();
  if (names.empty()) throw NotInstalled("the runtime finds no driver, or no device");
  if (gpushim_has(cudart::library(), "cudaLibraryLoadData") == 0)
    throw NotInstalled("the check loads its kernel as only a runtime of 12.8 or later can");
  cudaLibrary_t library = nullptr;
  cudaKernel_t kernel = nullptr;
  cudart::check(cudart::cudaLibraryLoadData(&library, VectorAdd::ptx, nullptr, nullptr, 0, nullptr,
                                            nullptr, 0));
  cudart::check(cudart::cudaLibraryGetKernel(&kernel, library, "add"));

  VectorAdd numbers;
  const auto upload = [](const std::vector<int>& values) {
    int* memory = nullptr;
    cudart::check(cudart::cudaMalloc(&memory, VectorAdd::bytes));
    cudart::check(cudart::cudaMemcpy(memory, values.data(), VectorAdd::bytes, cudaMemcpyDefault));
    return memory;
  };
  const cudaLaunchConfig_t config{VectorAdd::blocks, VectorAdd::block, 0, nullptr, nullptr, 0};
  int* sum = upload(numbers.sum);
  cudart::check(cudart::cudaLaunchKernelEx(&config, kernel, upload(numbers.a), upload(numbers.b),
                                           sum, VectorAdd::count));
  cudart::check(cudart::cudaMemcpy(numbers.sum.data(), sum, VectorAdd::bytes, cudaMemcpyDefault));
  numbers.verify();
  return {{names.front()}, ""};
}

Problems why_no_device() {
  int count = 0;
  const cudaError_t status = cudart::cudaGetDeviceCount(&count);
  if (status == cudaSuccess) return {};
  const std::string answer =
      "cudaGetDeviceCount returns " + code_text(cudart::name(status), status) + ".";
  if (status == cudaErrorInsufficientDriver && !lacks_driver())
    return {{answer, "Update NVIDIA's driver, or use the runtime of an older CUDA."}};
  return {
      {answer, "The runtime opens the driver by itself. `gpushim info cuda` examines the driver."}};
}

}  // namespace

Operations GPUSHIM_TOOL_OPERATIONS() {
  Operations operations{check, devices};
  operations.why_no_device = why_no_device;
  operations.hiding_variables = {"CUDA_VISIBLE_DEVICES"};
  return operations;
}

}  // namespace gpushim::tool
