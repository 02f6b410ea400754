// The entry points of each back end.
#pragma once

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
