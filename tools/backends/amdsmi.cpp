#include GPUSHIM_TOOL_HEADER

#include "messages.hpp"
#include "shared/gpu.hpp"
#include "shared/gpu_nodes.hpp"

namespace gpushim::tool {
namespace {

namespace smi = gpushim::GPUSHIM_TOOL_BINDING;

std::vector<amdsmi_processor_handle> all_gpus() {
  const amdsmi_status_t status = smi::amdsmi_init(AMDSMI_INIT_AMD_GPUS);
  if (status == AMDSMI_STATUS_DRIVER_NOT_LOADED) return {};
  smi::check(status);
  uint32_t count = 0;
  smi::check(smi::amdsmi_get_socket_handles(&count, nullptr));
  std::vector<amdsmi_socket_handle> sockets(count);
  smi::check(smi::amdsmi_get_socket_handles(&count, sockets.data()));
  std::vector<amdsmi_processor_handle> gpus;
  for (amdsmi_socket_handle socket : sockets) {
    smi::check(smi::amdsmi_get_processor_handles(socket, &count, nullptr));
    const std::size_t first = gpus.size();
    gpus.resize(first + count);
    smi::check(smi::amdsmi_get_processor_handles(socket, &count, gpus.data() + first));
  }
  return gpus;
}

std::string name_of(amdsmi_processor_handle gpu) {
  amdsmi_asic_info_t info{};
  smi::check(smi::amdsmi_get_gpu_asic_info(gpu, &info));
  return info.market_name;
}

std::vector<std::string> devices() {
  std::vector<std::string> names;
  for (amdsmi_processor_handle gpu : all_gpus()) names.push_back(name_of(gpu));
  return names;
}

// AMD SMI runs no kernel, so this checks that a device's address leads back to that device.
Checked check() {
  const std::vector<amdsmi_processor_handle> gpus = all_gpus();
  if (gpus.empty()) {
    amdsmi_version_t version{};
    smi::check(smi::amdsmi_get_lib_version(&version));
    return only_version(version.major, version.minor);
  }
  amdsmi_bdf_t address{};
  amdsmi_processor_handle found = nullptr;
  smi::check(smi::amdsmi_get_gpu_device_bdf(gpus.front(), &address));
  smi::check(smi::amdsmi_get_processor_handle_from_bdf(address, &found));
  if (found != gpus.front())
    throw std::runtime_error("the first device's PCI address finds another device");
  return {{name_of(found)}, ""};
}

Problems why_no_device() {
  const amdsmi_status_t status = smi::amdsmi_init(AMDSMI_INIT_AMD_GPUS);
  const Problems nodes = check_amd_nodes();
  Problems problems{
      {status == AMDSMI_STATUS_SUCCESS
           ? "AMD SMI lists no GPU."
           : "amdsmi_init returns " + code_text(smi::name(status), static_cast<int>(status)) + ".",
       nodes.empty() ? "Check that amd-smi lists the GPU." : ""}};
  append(problems, nodes);
  return problems;
}

}  // namespace

Operations GPUSHIM_TOOL_OPERATIONS() {
  Operations operations{check, devices};
  operations.why_no_device = why_no_device;
  return operations;
}

}  // namespace gpushim::tool
