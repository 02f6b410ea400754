#include <algorithm>
#include <charconv>
#include <limits>

#include "opencl.hpp"

namespace gpushim::compute::detail {
namespace {

// Parses text such as "OpenCL 3.0 PoCL".
std::pair<int, int> parse_opencl_version(const std::string& text) {
  std::pair<int, int> version;
  const char* end = text.data() + text.size();
  const char* start = text.data() + std::min(text.find_first_of("0123456789"), text.size());
  const char* dot = std::from_chars(start, end, version.first).ptr;
  if (dot != end) std::from_chars(dot + 1, end, version.second);
  return version;
}

std::vector<cl_device_id> devices_of(cl_platform_id platform) {
  cl_uint count = 0;
  const cl_int status = opencl::clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, 0, nullptr, &count);
  if (status == CL_DEVICE_NOT_FOUND) return {};
  check_cl(status, "list an OpenCL platform's devices");
  std::vector<cl_device_id> devices(count);
  check_cl(opencl::clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, count, devices.data(), nullptr),
           "list an OpenCL platform's devices");
  return devices;
}

Device::Limits opencl_limits(cl_device_id native, const std::string& platform) {
  constexpr auto info = opencl::clGetDeviceInfo;
  Device::Limits limits;
  limits.group_size = query<std::size_t>(info, native, CL_DEVICE_MAX_WORK_GROUP_SIZE);
  std::vector<std::size_t> shape =
      query_list<std::size_t>(info, native, CL_DEVICE_MAX_WORK_ITEM_SIZES);
  shape.resize(limits.group_shape.size(), 1);
  std::copy(shape.begin(), shape.end(), limits.group_shape.begin());
  // OpenCL has no query for these limits. Drivers count items in 32 bits, and NVIDIA's driver has
  // CUDA's limits on groups.
  limits.items = std::numeric_limits<std::uint32_t>::max();
  limits.groups.fill(limits.items);
  if (platform == nvidia_platform)
    limits.groups = {std::numeric_limits<std::int32_t>::max(), 65535, 65535};
  limits.local_memory = query<cl_ulong>(info, native, CL_DEVICE_LOCAL_MEM_SIZE);
  limits.constant_memory = query<cl_ulong>(info, native, CL_DEVICE_MAX_CONSTANT_BUFFER_SIZE);
  limits.allocation = query<cl_ulong>(info, native, CL_DEVICE_MAX_MEM_ALLOC_SIZE);
  limits.alignment = std::max(1U, query<cl_uint>(info, native, CL_DEVICE_MEM_BASE_ADDR_ALIGN) / 8);
  return limits;
}

}  // namespace

Device describe_opencl_device(cl_device_id native) {
  constexpr auto info = opencl::clGetDeviceInfo;
  Device device;
  device.backend = Backend::opencl;
  device.native = native;
  device.name = query_text(info, native, CL_DEVICE_NAME);
  device.platform =
      query_text(opencl::clGetPlatformInfo, query<cl_platform_id>(info, native, CL_DEVICE_PLATFORM),
                 CL_PLATFORM_NAME);
  device.is_gpu = (query<cl_device_type>(info, native, CL_DEVICE_TYPE) & CL_DEVICE_TYPE_GPU) != 0;
  device.memory = query<cl_ulong>(info, native, CL_DEVICE_GLOBAL_MEM_SIZE);
  device.compute_units = query<cl_uint>(info, native, CL_DEVICE_MAX_COMPUTE_UNITS);
  device.limits = opencl_limits(native, device.platform);
  limit_groups_of_amd_gpu(device.name, device.limits);
  device.version = parse_opencl_version(query_text(info, native, CL_DEVICE_VERSION));
  cl_device_svm_capabilities svm = 0;
  device.shared_virtual_memory =
      device.version.first >= 2 &&
      info(native, CL_DEVICE_SVM_CAPABILITIES, sizeof svm, &svm, nullptr) == CL_SUCCESS && svm != 0;
  return device;
}

void list_opencl(DeviceListing& listing) {
  cl_uint count = 0;
  check_cl(opencl::clGetPlatformIDs(0, nullptr, &count), "start OpenCL");
  std::vector<cl_platform_id> platforms(count);
  if (count != 0)
    check_cl(opencl::clGetPlatformIDs(count, platforms.data(), nullptr), "start OpenCL");
  std::vector<Device> found;
  for (cl_platform_id platform : platforms) {
    listing.attempt([&] {
      for (cl_device_id native : devices_of(platform)) {
        listing.attempt([&] { found.push_back(describe_opencl_device(native)); });
      }
    });
  }
  std::size_t index = 0;
  for (const bool gpus : {true, false}) {
    for (const Device& device : found) {
      if (device.is_gpu == gpus) listing.devices.emplace_back(device).index = index++;
    }
  }
}

std::optional<std::string> opencl_toolchain(const Device& device) {
  if (device.platform == nvidia_platform || device.platform == pocl_platform) return std::nullopt;
  constexpr auto info = opencl::clGetDeviceInfo;
  cl_device_id native = device.native;
  auto* platform = query<cl_platform_id>(info, native, CL_DEVICE_PLATFORM);
  return join({device.name, "\n", query_text(info, native, CL_DEVICE_VERSION), "\n",
               query_text(info, native, CL_DRIVER_VERSION), "\n", device.platform, "\n",
               query_text(opencl::clGetPlatformInfo, platform, CL_PLATFORM_VERSION)});
}

}  // namespace gpushim::compute::detail
