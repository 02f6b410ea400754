// Finding devices, and the context that puts them to use.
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
    std::size_t group_size = 0;                // Items in one group,
    std::array<std::size_t, 3> group_shape{};  // and along each of its dimensions.
    std::array<std::uint64_t, 3> groups{};     // Groups along each dimension of a native launch,
    std::uint64_t items = 0;                   // and items along any one of them.
    std::uint64_t local_memory = 0;
    std::uint64_t constant_memory = 0;
    std::uint64_t allocation = 0;  // Bytes in one buffer.
    std::size_t alignment = 0;     // A region starts at a multiple of this.
  };

  Backend backend = Backend::cuda;
  std::size_t index = 0;  // Among the devices of its back end.
  std::string name;
  std::string platform;  // OpenCL's; else the back end's name.
  bool is_gpu = false;
  std::uint64_t memory = 0;
  std::size_t compute_units = 0;
  Limits limits;
  std::pair<int, int> version;         // OpenCL's; else the compute capability.
  bool shared_virtual_memory = false;  // OpenCL's.
  Handle native;                       // A CUdevice, HIP's number, or a cl_device_id.

  friend bool operator==(const Device& left, const Device& right) {
    return left.backend == right.backend && left.native == right.native;
  }
  friend bool operator!=(const Device& left, const Device& right) { return !(left == right); }
};

// CUDA's, then HIP's, then OpenCL's with GPUs first. A back end that does not work has none.
std::vector<Device> devices();
std::vector<Device> devices(Backend backend);

// The first that matches "cuda", "cuda:1", "1", "H100" or "opencl:H100", in any case.
Device find_device(std::string_view selector);

// The one that GPUSHIM_DEVICE selects, or else the first that has a compiler.
Device default_device();

namespace detail {
struct ContextState;
}

class Context : public detail::Shared<detail::ContextState> {
 public:
  using Shared::Shared;
  explicit Context(const Device& device);
  explicit Context(const std::vector<Device>& devices);

  // A CUcontext, which must outlive all that uses it, or a cl_context.
  static Context wrap(Backend backend, Handle native);

  [[nodiscard]] const std::vector<Device>& devices() const;

  // The device's CUcontext, its number in HIP, or the cl_context.
  [[nodiscard]] Handle native(const Device& device) const;
};

}  // namespace gpushim::compute

#endif
