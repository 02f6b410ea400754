// Listing and choosing devices.
#include <algorithm>
#include <optional>
#include <stdexcept>

#include "backends/backends.hpp"
#include "environment.hpp"
#include "failure.hpp"

namespace gpushim::compute {
namespace detail {
namespace {

constexpr std::array<Backend, 3> all_backends{Backend::cuda, Backend::hip, Backend::opencl};

void add_devices(Backend backend, DeviceListing& listing) {
  listing.attempt([&] { functions_of(backend).list(listing); });
}

struct Selector {
  explicit Selector(std::string_view selector) : text(lower_case(selector)) {
    const std::string head = text.substr(0, text.find(':'));
    for (const Backend candidate : all_backends) {
      if (head != lower_case(name(candidate))) continue;
      backend = candidate;
      text.erase(0, head.size() + 1);
    }
    // A longer number is a part of a name, such as 4090.
    if (!text.empty() && text.size() <= 2 &&
        text.find_first_not_of("0123456789") == std::string::npos) {
      index = std::stoul(text);
    }
  }

  [[nodiscard]] bool matches(const Device& device, std::size_t position) const {
    if (index) return *index == (backend ? device.index : position);
    return lower_case(device.name).find(text) != std::string::npos ||
           lower_case(device.platform).find(text) != std::string::npos;
  }

  std::optional<Backend> backend;
  std::optional<std::size_t> index;
  std::string text;
};

[[noreturn]] void throw_no_device(std::string message, const DeviceListing& listing) {
  for (const Device& device : listing.devices) message += join({"\nthere is ", device});
  for (const std::string& error : listing.errors) message += '\n' + error;
  throw std::runtime_error(message);
}

// Stops at the first match, so that later back ends are not initialised.
Device select(std::string_view text, const char* origin) {
  const Selector selector(text);
  DeviceListing listing;
  std::size_t position = 0;
  for (const Backend backend : all_backends) {
    if (selector.backend.value_or(backend) != backend) continue;
    for (add_devices(backend, listing); position < listing.devices.size(); ++position) {
      if (selector.matches(listing.devices[position], position)) return listing.devices[position];
    }
  }
  throw_no_device(join({"no device matches ", origin, "\"", text, "\""}), listing);
}

}  // namespace

const BackendFunctions& functions_of(Backend backend) {
  switch (backend) {
    case Backend::cuda:
      return cuda_functions();
    case Backend::hip:
      return hip_functions();
    case Backend::opencl:
      return opencl_functions();
  }
  throw_misuse({"there is no back end ", static_cast<int>(backend)});
}

}  // namespace detail

const char* name(Backend backend) { return detail::functions_of(backend).name; }

std::vector<Device> devices(Backend backend) {
  detail::DeviceListing listing;
  detail::add_devices(backend, listing);
  return listing.devices;
}

std::vector<Device> devices() {
  detail::DeviceListing listing;
  for (const Backend backend : detail::all_backends) detail::add_devices(backend, listing);
  return listing.devices;
}

Device find_device(std::string_view selector) { return detail::select(selector, ""); }

Device default_device() {
  const std::string selector = detail::environment_variable("GPUSHIM_DEVICE");
  if (!selector.empty()) return detail::select(selector, "GPUSHIM_DEVICE=");
  detail::DeviceListing listing;
  std::size_t position = 0;
  for (const Backend backend : detail::all_backends) {
    for (detail::add_devices(backend, listing); position < listing.devices.size(); ++position) {
      const Device& device = listing.devices[position];
      if (detail::functions_of(backend).has_compiler(device)) return device;
    }
  }
  // Buffers work without a compiler, and building a program will report what is missing.
  if (!listing.devices.empty()) return listing.devices.front();
  detail::throw_no_device("there is no CUDA, HIP or OpenCL device", listing);
}

}  // namespace gpushim::compute
