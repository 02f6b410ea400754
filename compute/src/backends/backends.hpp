// The entry points of each back end.
#pragma once

#include <algorithm>
#include <memory>
#include <string>
#include <vector>

#include "../driver.hpp"

namespace gpushim::compute::detail {

struct DeviceListing {
  std::vector<Device> devices;
  std::vector<std::string> errors;  // Why other devices could not be listed.

  // Records an error and carries on, so that one broken platform or device does not hide the rest.
  template <typename Action>
  void attempt(const Action& action) {
    try {
      action();
    } catch (const Error& error) {
      errors.emplace_back(error.what());
    }
  }
};

// On RDNA4 a group's id has 16 bits in y and z. AMD's runtimes neither report nor check that.
// `description` is any text that names the GPU's architecture.
inline void limit_groups_of_amd_gpu(std::string_view description, Device::Limits& limits) {
  if (description.find("gfx12") == std::string_view::npos) return;
  for (const std::size_t axis : {1U, 2U}) {
    limits.groups[axis] = std::min<std::uint64_t>(limits.groups[axis], 65535);
  }
}

struct BackendFunctions {
  const char* name;
  void (*list)(DeviceListing& listing);
  bool (*has_compiler)(const Device& device);
  std::shared_ptr<Driver> (*open)(const std::vector<Device>& devices);
  std::shared_ptr<Driver> (*wrap)(Handle context);
};

const BackendFunctions& cuda_functions();
const BackendFunctions& hip_functions();
const BackendFunctions& opencl_functions();
const BackendFunctions& functions_of(Backend backend);

}  // namespace gpushim::compute::detail
