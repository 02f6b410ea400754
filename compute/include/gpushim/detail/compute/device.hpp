// Finding devices, and creating a context for them.
#ifndef GPUSHIM_DETAIL_COMPUTE_DEVICE_HPP
#define GPUSHIM_DETAIL_COMPUTE_DEVICE_HPP

#include <array>
#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "handle.hpp"

namespace gpushim::compute {

enum class Backend { cuda, hip, opencl };

// "CUDA", "HIP" or "OpenCL".
const char* name(Backend backend);

struct Device {
  struct Limits {
    std::size_t group_size = 0;                // Items in one group.
    std::array<std::size_t, 3> group_shape{};  // Items along each dimension of a group.
    std::array<std::uint64_t, 3> groups{};     // Groups along each dimension of a native launch.
    std::uint64_t items = 0;                   // Items along any dimension of a native launch.
    std::uint64_t local_memory = 0;
    std::uint64_t constant_memory = 0;
    std::uint64_t allocation = 0;  // Bytes in one buffer.
    std::size_t alignment = 0;     // A region starts at a multiple of this.
  };

  Backend backend = Backend::cuda;
  std::size_t index = 0;  // Its position among the devices of its back end.
  std::string name;
  std::string platform;  // The OpenCL platform's name, or else the back end's name.
  bool is_gpu = false;
  std::uint64_t memory = 0;
  std::size_t compute_units = 0;
  Limits limits;
  std::pair<int, int> version;         // The OpenCL version, or else the compute capability.
  bool shared_virtual_memory = false;  // Only an OpenCL device can have it.
  Handle native;                       // A CUdevice, HIP device number or cl_device_id.

  friend bool operator==(const Device& left, const Device& right) {
    return left.backend == right.backend && left.native == right.native;
  }
  friend bool operator!=(const Device& left, const Device& right) { return !(left == right); }
};

// Lists CUDA devices, then HIP devices, then OpenCL devices with GPUs first. A back end that does
// not work adds no devices.
std::vector<Device> devices();
std::vector<Device> devices(Backend backend);

// Returns the first device that matches a selector such as "cuda", "cuda:1", "1", "H100" or
// "opencl:H100". Case is ignored.
Device find_device(std::string_view selector);

// Returns the device that GPUSHIM_DEVICE selects, or else the first device that has a compiler.
Device default_device();

namespace detail {
struct ContextState;
}

class Context : public detail::Shared<detail::ContextState> {
 public:
  using Shared::Shared;
  explicit Context(const Device& device);
  explicit Context(const std::vector<Device>& devices);

  // Uses an existing context. A CUcontext must outlive every object that uses it; a cl_context is
  // retained.
  static Context wrap(Backend backend, Handle native);

  [[nodiscard]] const std::vector<Device>& devices() const;

  // The device's CUcontext, its number in HIP, or the cl_context.
  [[nodiscard]] Handle native(const Device& device) const;
};

}  // namespace gpushim::compute

#endif
