#include "gpu_nodes.hpp"

#include <cstdlib>
#include <fstream>

#include "device_nodes.hpp"
#include "messages.hpp"

namespace gpushim::tool {

#ifdef __linux__
namespace {

// Under WSL 2, every vendor's driver reaches the GPU through this one node.
constexpr const char* wsl_node = "/dev/dxg";

bool is_wsl() {
  std::string release;
  std::getline(std::ifstream("/proc/sys/kernel/osrelease"), release);
  // WSL 1 spells it with a capital.
  return release.find("microsoft") != std::string::npos ||
         release.find("Microsoft") != std::string::npos || has_device_node(wsl_node);
}

Problems check_wsl_node() {
  return check_device_nodes(wsl_node,
                            "Use WSL 2, and install the GPU's driver in Windows. Start a container "
                            "with --gpus all or --device /dev/dxg.");
}

// NVIDIA's container runtime reads this variable as the container starts, and the driver does not.
Problems check_container_setting() {
  constexpr const char* variable = "NVIDIA_VISIBLE_DEVICES";
  const char* set = std::getenv(variable);
  if (set == nullptr) return {};
  const std::string value = set;
  if (!value.empty() && value != "none" && value != "void") return {};
  return {{assignment(variable, value) + " asks the container's runtime for no GPU.",
           "Start the container with NVIDIA_VISIBLE_DEVICES=all. Setting it inside does nothing."}};
}

}  // namespace

Problems check_nvidia_nodes() {
  if (is_wsl()) return check_wsl_node();
  // A Jetson has other nodes.
  if (has_device_node("/dev/nvmap")) return check_device_nodes("/dev/nvmap", "");
  const char* load_module =
      "If the machine has an NVIDIA GPU, load its kernel module (nvidia-modprobe). Start a "
      "container with --gpus all.";
  Problems problems = check_device_nodes("/dev/nvidiactl", load_module);
  if (problems.empty()) problems = check_device_nodes("/dev/nvidia[0-9]*", load_module);
  if (problems.empty()) {
    return check_device_nodes(
        "/dev/nvidia-uvm",
        "Load the kernel module nvidia_uvm on the host (nvidia-modprobe -u -c 0).");
  }
  append(problems, check_container_setting());
  return problems;
}

Problems check_amd_nodes() {
  if (is_wsl()) return check_wsl_node();
  const Problems problems =
      check_device_nodes("/dev/kfd",
                         "If the machine has an AMD GPU, load the kernel module amdgpu. Start a "
                         "container with --device /dev/kfd --device /dev/dri.");
  return problems.empty() ? check_render_nodes() : problems;
}

Problems check_render_nodes() {
  if (is_wsl()) return check_wsl_node();
  return check_device_nodes(
      "/dev/dri/renderD*",
      "Load the GPU's kernel module. Start a container with --device /dev/dri.");
}

#else
Problems check_nvidia_nodes() { return {}; }
Problems check_amd_nodes() { return {}; }
Problems check_render_nodes() { return {}; }
#endif

}  // namespace gpushim::tool
