#include GPUSHIM_TOOL_HEADER

#include "backend.hpp"
#include "messages.hpp"
#include "shared/gpu_nodes.hpp"
#include "shared/numbers.hpp"

namespace gpushim::tool {
namespace {

namespace ze = gpushim::GPUSHIM_TOOL_BINDING;

struct Device {
  ze_driver_handle_t driver;
  ze_device_handle_t handle;
};

// Each structure starts with its own type.
template <typename Structure>
Structure empty(ze_structure_type_t type) {
  Structure structure{};
  structure.stype = type;
  return structure;
}

std::vector<Device> all_devices() {
  // This is the loader's answer if it has no driver, or if no driver has a device.
  const ze_result_t status = ze::zeInit(0);
  if (status == ZE_RESULT_ERROR_UNINITIALIZED) return {};
  ze::check(status);
  uint32_t count = 0;
  ze::check(ze::zeDriverGet(&count, nullptr));
  std::vector<ze_driver_handle_t> drivers(count);
  ze::check(ze::zeDriverGet(&count, drivers.data()));
  std::vector<Device> all;
  for (ze_driver_handle_t driver : drivers) {
    count = 0;
    ze::check(ze::zeDeviceGet(driver, &count, nullptr));
    std::vector<ze_device_handle_t> handles(count);
    ze::check(ze::zeDeviceGet(driver, &count, handles.data()));
    for (ze_device_handle_t handle : handles) all.push_back({driver, handle});
  }
  return all;
}

std::string name_of(const Device& device) {
  auto properties = empty<ze_device_properties_t>(ZE_STRUCTURE_TYPE_DEVICE_PROPERTIES);
  ze::check(ze::zeDeviceGetProperties(device.handle, &properties));
  return properties.name;
}

std::vector<std::string> devices() {
  std::vector<std::string> names;
  for (const Device& device : all_devices()) names.push_back(name_of(device));
  return names;
}

// Level Zero has no compiler for source code, so this copies numbers to the device and back.
Checked check() {
  const std::vector<Device> all = all_devices();
  if (all.empty()) return no_device("it was asked for its drivers");
  const Device& device = all.front();
  const auto any_context = empty<ze_context_desc_t>(ZE_STRUCTURE_TYPE_CONTEXT_DESC);
  ze_context_handle_t context = nullptr;
  ze::check(ze::zeContextCreate(device.driver, &any_context, &context));
  auto queue = empty<ze_command_queue_desc_t>(ZE_STRUCTURE_TYPE_COMMAND_QUEUE_DESC);
  queue.mode = ZE_COMMAND_QUEUE_MODE_SYNCHRONOUS;
  ze_command_list_handle_t list = nullptr;
  ze::check(ze::zeCommandListCreateImmediate(context, device.handle, &queue, &list));

  const Numbers numbers = some_numbers(1000, 1);
  const std::size_t bytes = numbers.size() * sizeof(float);
  const auto any_memory =
      empty<ze_device_mem_alloc_desc_t>(ZE_STRUCTURE_TYPE_DEVICE_MEM_ALLOC_DESC);
  void* memory = nullptr;
  ze::check(
      ze::zeMemAllocDevice(context, &any_memory, bytes, alignof(float), device.handle, &memory));
  Numbers found(numbers.size());
  ze::check(
      ze::zeCommandListAppendMemoryCopy(list, memory, numbers.data(), bytes, nullptr, 0, nullptr));
  ze::check(
      ze::zeCommandListAppendMemoryCopy(list, found.data(), memory, bytes, nullptr, 0, nullptr));
  expect("what was copied back", found, numbers);
  return {{name_of(device)}, ""};
}

Problems why_no_device() {
  const ze_result_t status = ze::zeInit(0);
  if (status == ZE_RESULT_SUCCESS) return {};
  Problems problems{{"zeInit returns " + code_text(ze::name(status), status) + ".",
                     "Install the Level Zero driver for the GPU. The loader alone has no device."}};
  append(problems, check_render_nodes());
  return problems;
}

}  // namespace

Operations GPUSHIM_TOOL_OPERATIONS() {
  Operations operations{check, devices};
  operations.why_no_device = why_no_device;
  operations.hiding_variables = {"ZE_AFFINITY_MASK"};
  return operations;
}

}  // namespace gpushim::tool
