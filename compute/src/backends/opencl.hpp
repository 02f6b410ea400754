// What the parts of the OpenCL back end share.
#pragma once

#include <gpushim/opencl.hpp>

#include <string>
#include <vector>

#include "../failure.hpp"
#include "backends.hpp"

namespace gpushim::compute::detail {

inline constexpr std::string_view nvidia_platform = "NVIDIA CUDA";
inline constexpr std::string_view pocl_platform = "Portable Computing Language";

inline constexpr Checker<opencl::check> check_cl{};

// Reads one value from a clGet...Info function. For example:
// query<cl_ulong>(clGetDeviceInfo, device, CL_DEVICE_GLOBAL_MEM_SIZE)
template <typename Value, typename Getter, typename... Keys>
Value query(Getter getter, Keys... keys) {
  Value value{};
  // NOLINTNEXTLINE(bugprone-sizeof-expression): some values are handles.
  check_cl(getter(keys..., sizeof value, static_cast<void*>(&value), nullptr),
           "ask OpenCL about an object");
  return value;
}

template <typename Value, typename Getter, typename... Keys>
std::vector<Value> query_list(Getter getter, Keys... keys) {
  std::size_t size = 0;
  check_cl(getter(keys..., 0, nullptr, &size), "ask OpenCL about an object");
  std::vector<Value> values(size / sizeof(Value));  // NOLINT(bugprone-sizeof-expression)
  if (size != 0) {
    check_cl(getter(keys..., size, static_cast<void*>(values.data()), nullptr),
             "ask OpenCL about an object");
  }
  return values;
}

template <typename Getter, typename... Keys>
std::string query_text(Getter getter, Keys... keys) {
  std::vector<char> text = query_list<char>(getter, keys...);
  text.push_back('\0');
  return text.data();
}

// Takes ownership of an object. It is released before its parent, as some platforms require.
template <typename Object>
Owned releasing(Object object, cl_int (*release)(Object), Owned parent) {
  return Owned(object, [release, parent = std::move(parent)](Object held) {
    ignoring_failure([&] { release(held); });
  });
}

void list_opencl(DeviceListing& listing);
Device describe_opencl_device(cl_device_id native);
std::optional<std::string> opencl_toolchain(const Device& device);

Owned build_opencl_program(const Owned& context, const Device& device, const Source& source,
                           Compiled& compiled);
Owned load_opencl_program(const Owned& context, const Device& device, const Source& source,
                          const std::string& code);
std::optional<Function> find_opencl_kernel(const Owned& program, const Device& device,
                                           const std::string& symbol,
                                           const HiddenParameters& hidden);
std::vector<std::string> opencl_kernel_symbols(const Owned& program);

}  // namespace gpushim::compute::detail
