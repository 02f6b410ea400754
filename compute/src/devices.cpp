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

void add_devices(Backend backend, Listing& listing) {
  listing.attempt([&] { entry_of(backend).list(listing); });
}

struct Selector {
  explicit Selector(std::string_view selector) : words(lower_case(selector)) {
    const std::string head = words.substr(0, words.find(':'));
    for (const Backend candidate : all_backends) {
      if (head != lower_case(name(candidate))) continue;
      backend = candidate;
      words.erase(0, head.size() + 1);
    }
    // A longer number is a part of a name, such as 4090.
    if (!words.empty() && words.size() <= 2 &&
        words.find_first_not_of("0123456789") == std::string::npos) {
      index = std::stoul(words);
    }
  }

  [[nodiscard]] bool matches(const Device& device, std::size_t position) const {
    if (index) return *index == (backend ? device.index : position);
    return lower_case(device.name).find(words) != std::string::npos ||
           lower_case(device.platform).find(words) != std::string::npos;
  }

  std::optional<Backend> backend;
  std::optional<std::size_t> index;
  std::string words;
};

[[noreturn]] void report_none(std::string message, const Listing& listing) {
  for (const Device& device : listing.devices) message += join({"\nthere is ", device});
  for (const std::string& fault : listing.faults) message += '\n' + fault;
  throw std::runtime_error(message);
}

// Starts no more back ends than it must.
Device select(std::string_view text, const char* origin) {
  const Selector selector(text);
  Listing listing;
  std::size_t position = 0;
  for (const Backend backend : all_backends) {
    if (selector.backend.value_or(backend) != backend) continue;
    for (add_devices(backend, listing); position < listing.devices.size(); ++position) {
      if (selector.matches(listing.devices[position], position)) return listing.devices[position];
    }
  }
  report_none(join({"no device matches ", origin, "\"", text, "\""}), listing);
}

}  // namespace

const Entry& entry_of(Backend backend) {
  switch (backend) {
    case Backend::cuda:
      return cuda_entry();
    case Backend::hip:
      return hip_entry();
    case Backend::opencl:
      return opencl_entry();
  }
  misuse({"there is no back end ", static_cast<int>(backend)});
}

}  // namespace detail

const char* name(Backend backend) { return detail::entry_of(backend).name; }

std::vector<Device> devices(Backend backend) {
  detail::Listing listing;
  detail::add_devices(backend, listing);
  return listing.devices;
}

std::vector<Device> devices() {
  detail::Listing listing;
  for (const Backend backend : detail::all_backends) detail::add_devices(backend, listing);
  return listing.devices;
}

Device find_device(std::string_view selector) { return detail::select(selector, ""); }

Device default_device() {
  const std::string selector = detail::variable("GPUSHIM_DEVICE");
  if (!selector.empty()) return detail::select(selector, "GPUSHIM_DEVICE=");
  detail::Listing listing;
  std::size_t position = 0;
  for (const Backend backend : detail::all_backends) {
    for (detail::add_devices(backend, listing); position < listing.devices.size(); ++position) {
      const Device& device = listing.devices[position];
      if (detail::entry_of(backend).has_compiler(device)) return device;
    }
  }
  // Its memory still works, and a build says what is missing.
  if (!listing.devices.empty()) return listing.devices.front();
  detail::report_none("there is no CUDA, HIP or OpenCL device", listing);
}

}  // namespace gpushim::compute
