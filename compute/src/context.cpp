#include <algorithm>

#include "backends/backends.hpp"
#include "failure.hpp"
#include "state.hpp"

namespace gpushim::compute {
namespace detail {
namespace {

bool has_limits(const Device::Limits& limits) {
  const auto is_zero = [](std::uint64_t limit) { return limit == 0; };
  return limits.group_size != 0 && limits.items != 0 && limits.alignment != 0 &&
         std::none_of(limits.group_shape.begin(), limits.group_shape.end(), is_zero) &&
         std::none_of(limits.groups.begin(), limits.groups.end(), is_zero);
}

std::shared_ptr<ContextState> open_context(const std::vector<Device>& devices) {
  if (devices.empty()) throw_misuse({"a context needs at least one device"});
  for (const Device& device : devices) {
    if (!has_limits(device.limits)) {
      throw_misuse({"the device \"", device.name, "\" has a limit of 0; take one from devices()"});
    }
    if (device.backend != devices.front().backend) {
      throw_misuse({"a context cannot span two back ends: ", devices.front(), " and ", device});
    }
    if (std::count(devices.begin(), devices.end(), device) > 1) {
      throw_misuse({"a context was given ", device, " twice"});
    }
  }
  return std::make_shared<ContextState>(
      ContextState{functions_of(devices.front().backend).open(devices)});
}

}  // namespace

DeviceIndex ContextState::device_index_of(const Device& device) const {
  const auto found = std::find(driver->devices.begin(), driver->devices.end(), device);
  if (found == driver->devices.end()) throw_misuse({device, " is not a device of this context"});
  return static_cast<DeviceIndex>(found - driver->devices.begin());
}

}  // namespace detail

Context::Context(const Device& device) : Shared(detail::open_context({device})) {}

Context::Context(const std::vector<Device>& devices) : Shared(detail::open_context(devices)) {}

Context Context::wrap(Backend backend, Handle native) {
  if (native == Handle()) detail::throw_misuse({"cannot wrap a null context"});
  return Context(std::make_shared<detail::ContextState>(
      detail::ContextState{detail::functions_of(backend).wrap(native)}));
}

const std::vector<Device>& Context::devices() const { return state_->driver->devices; }

Handle Context::native(const Device& device) const {
  return state_->driver->context(state_->device_index_of(device));
}

}  // namespace gpushim::compute
