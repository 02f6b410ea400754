#include <array>

#include GPUSHIM_TOOL_HEADER

#include "backend.hpp"
#include "messages.hpp"
#include "shared/gpu_nodes.hpp"

namespace gpushim::tool {
namespace {

namespace nvml = gpushim::GPUSHIM_TOOL_BINDING;

std::vector<nvmlDevice_t> all_devices() {
  const nvmlReturn_t status = nvml::nvmlInit();
  if (status == NVML_ERROR_DRIVER_NOT_LOADED) return {};
  nvml::check(status);
  unsigned count = 0;
  nvml::check(nvml::nvmlDeviceGetCount(&count));
  std::vector<nvmlDevice_t> all(count);
  for (unsigned index = 0; index < count; ++index)
    nvml::check(nvml::nvmlDeviceGetHandleByIndex(index, &all[index]));
  return all;
}

std::string name_of(nvmlDevice_t device) {
  std::array<char, NVML_DEVICE_NAME_V2_BUFFER_SIZE> name{};
  nvml::check(nvml::nvmlDeviceGetName(device, name.data(), NVML_DEVICE_NAME_V2_BUFFER_SIZE));
  return name.data();
}

std::vector<std::string> devices() {
  std::vector<std::string> names;
  for (nvmlDevice_t device : all_devices()) names.push_back(name_of(device));
  return names;
}

// NVML runs no kernel, so this checks that a device's identity leads back to that device.
Checked check() {
  const std::vector<nvmlDevice_t> all = all_devices();
  if (all.empty()) throw NotInstalled("NVML finds no kernel module, or no device");
  std::array<char, NVML_DEVICE_UUID_V2_BUFFER_SIZE> uuid{};
  nvmlDevice_t found = nullptr;
  nvml::check(nvml::nvmlDeviceGetUUID(all.front(), uuid.data(), NVML_DEVICE_UUID_V2_BUFFER_SIZE));
  nvml::check(nvml::nvmlDeviceGetHandleByUUID(uuid.data(), &found));
  if (found != all.front())
    throw std::runtime_error("the first device's UUID finds another device");
  return {{name_of(found)}, ""};
}

Problems why_no_device() {
  const nvmlReturn_t status = nvml::nvmlInit();
  if (status == NVML_SUCCESS) return {};
  Problems problems{{"nvmlInit returns " + code_text(nvml::name(status), status) + ".",
                     status == NVML_ERROR_LIB_RM_VERSION_MISMATCH
                         ? "Reboot if the driver was updated."
                         : "Check that nvidia-smi lists the GPU."}};
  append(problems, check_nvidia_nodes());
  return problems;
}

}  // namespace

Operations GPUSHIM_TOOL_OPERATIONS() {
  Operations operations{check, devices};
  operations.why_no_device = why_no_device;
  return operations;
}

}  // namespace gpushim::tool
