// The way in to each back end.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "../driver.hpp"

namespace gpushim::compute::detail {

struct Listing {
  std::vector<Device> devices;
  std::vector<std::string> faults;  // Why others are not among them.

  // One broken platform or device does not hide the rest.
  template <typename Action>
  void attempt(const Action& action) {
    try {
      action();
    } catch (const Error& error) {
      faults.emplace_back(error.what());
    }
  }
};

struct Entry {
  const char* name;
  void (*list)(Listing& listing);
  bool (*has_compiler)(const Device& device);
  std::shared_ptr<Driver> (*open)(const std::vector<Device>& devices);
  std::shared_ptr<Driver> (*wrap)(Handle context);
};

const Entry& cuda_entry();
const Entry& hip_entry();
const Entry& opencl_entry();
const Entry& entry_of(Backend backend);

}  // namespace gpushim::compute::detail
