// HIP's devices and its compiler. It calls only functions that ROCm 6 also has.
#include <gpushim/hip.hpp>
#include <gpushim/hiprtc.hpp>

#include <limits>

#include "../environment.hpp"
#include "backends.hpp"
#include "rtc.hpp"
#include "stream_driver.hpp"

namespace gpushim::compute::detail {
namespace {

struct Hiprtc {
  using Program = hiprtcProgram;
  static constexpr Checker<hiprtc::check> check{};
  static constexpr auto create = hiprtc::hiprtcCreateProgram;
  static constexpr auto destroy = hiprtc::hiprtcDestroyProgram;
  static constexpr auto compile = hiprtc::hiprtcCompileProgram;
  static constexpr auto log_size = hiprtc::hiprtcGetProgramLogSize;
  static constexpr auto log = hiprtc::hiprtcGetProgramLog;

  static std::string code(hiprtcProgram program) {
    return fetch<Hiprtc>(program, hiprtc::hiprtcGetCodeSize, hiprtc::hiprtcGetCode);
  }

  static std::optional<std::pair<int, int>> version() {
    std::pair<int, int> found;
    if (hiprtc::hiprtcVersion(&found.first, &found.second) != HIPRTC_SUCCESS) return std::nullopt;
    return found;
  }
};

struct Hip {
  using Stream = hipStream_t;
  using Event = hipEvent_t;
  using Pointer = void*;
  using Module = hipModule_t;
  using Kernel = hipFunction_t;

  static constexpr Checker<hip::check> check{};
  static constexpr unsigned non_blocking = hipStreamNonBlocking;
  static constexpr auto not_ready = hipErrorNotReady;
  static constexpr auto max_group_size = HIP_FUNC_ATTRIBUTE_MAX_THREADS_PER_BLOCK;

  static constexpr auto synchronize_device = hip::hipDeviceSynchronize;
  static constexpr auto create_stream = hip::hipStreamCreateWithFlags;
  static constexpr auto destroy_stream = hip::hipStreamDestroy;
  static constexpr auto synchronize_stream = hip::hipStreamSynchronize;
  static constexpr auto wait_for_event = hip::hipStreamWaitEvent;
  static constexpr auto create_event = hip::hipEventCreateWithFlags;
  static constexpr auto destroy_event = hip::hipEventDestroy;
  static constexpr auto record_event = hip::hipEventRecord;
  static constexpr auto synchronize_event = hip::hipEventSynchronize;
  static constexpr auto query_event = hip::hipEventQuery;
  static constexpr auto elapsed_time = hip::hipEventElapsedTime;
  static constexpr hipError_t (*allocate)(void**, std::size_t) = hip::hipMalloc;
  static constexpr auto free = hip::hipFree;
  static constexpr auto write = hip::hipMemcpyHtoDAsync;
  static constexpr auto read = hip::hipMemcpyDtoHAsync;
  static constexpr auto copy = hip::hipMemcpyDtoDAsync;
  static constexpr auto copy_peer = hip::hipMemcpyPeerAsync;
  static constexpr auto load_module = hip::hipModuleLoadData;
  static constexpr auto unload_module = hip::hipModuleUnload;
  static constexpr auto find_global = hip::hipModuleGetGlobal;
  static constexpr auto find_kernel = hip::hipModuleGetFunction;
  static constexpr auto kernel_attribute = hip::hipFuncGetAttribute;
  static constexpr auto launch = hip::hipModuleLaunchKernel;

  // Makes a device current for a scope, and then restores the thread's earlier one.
  class ScopedContext {
   public:
    explicit ScopedContext(int wanted) : wanted_(wanted) {
      check(hip::hipGetDevice(&found_), "ask for the current device");
      if (found_ != wanted) check(hip::hipSetDevice(wanted), "make a device current");
    }
    ScopedContext(const ScopedContext&) = delete;
    ScopedContext& operator=(const ScopedContext&) = delete;
    ~ScopedContext() {
      if (found_ != wanted_) ignoring_failure([&] { hip::hipSetDevice(found_); });
    }

   private:
    int wanted_;
    int found_ = 0;
  };

  // Clears the thread's last error, which the application would otherwise take for its own.
  static void forget_error() { static_cast<void>(hip::hipGetLastError()); }

  static bool is_absent(hipError_t status) {
    if (status == hipErrorNotFound) forget_error();
    return status == hipErrorNotFound;
  }

  static bool may_launch_without_context(Handle /*stream*/) { return false; }
  static bool is_context_error(hipError_t /*status*/) { return false; }

  static Handle context_of(hipStream_t stream) {
    hipDevice_t device = 0;
    check(hip::hipStreamGetDevice(stream, &device), "ask about the queue to wrap");
    return device;
  }

  static std::optional<PointerInfo> pointer_info(void* memory) {
    hipPointerAttribute_t attributes{};
    void* start = nullptr;
    std::size_t size = 0;
    // Some versions refuse a pointer that they do not know, and others call it unregistered.
    const hipError_t status = hip::hipPointerGetAttributes(&attributes, memory);
    if (status == hipErrorInvalidValue) {
      forget_error();
      return std::nullopt;
    }
    check(status, "ask about the memory to wrap");
    if (attributes.type == hipMemoryTypeUnregistered) return std::nullopt;
    check(hip::hipMemGetAddressRange(&start, &size, memory), "ask about the memory to wrap");
    const auto offset = static_cast<char*>(memory) - static_cast<char*>(start);
    PointerInfo info{std::nullopt, size - static_cast<std::size_t>(offset)};
    if (attributes.type == hipMemoryTypeDevice && attributes.isManaged == 0) {
      info.device = attributes.device;
    }
    return info;
  }

  static std::optional<std::vector<Parameter>> parameters_of(hipFunction_t /*kernel*/) {
    return std::nullopt;
  }

  static hipDeviceProp_t properties_of(int device) {
    hipDeviceProp_t properties{};
    check(hip::hipGetDeviceProperties(&properties, device), "describe a HIP device");
    return properties;
  }

  static std::string toolchain(const Device& device) {
    int driver = 0;
    check(hip::hipDriverGetVersion(&driver), "ask for the driver's version");
    const std::pair<int, int> compiler = Hiprtc::version().value_or(std::pair(0, 0));
    return join({device.name, " ", properties_of(device.native).gcnArchName, "\nhipRTC ", compiler,
                 " ", file_identity(gpushim_path(hiprtc::library())), "\nHIP ", driver, " ",
                 file_identity(gpushim_path(hip::library()))});
  }

  static Compiled compile(const Device& device, const Source& source) {
    const std::string target = join({"--offload-arch=", properties_of(device.native).gcnArchName});
    const bool has_target = has_flag(source, {"--offload-arch", "--gpu-architecture"});
    return compile_with<Hiprtc>(device, source, has_target ? "" : target);
  }

  static const char* load_hint() { return ""; }
};

Device describe_hip_device(int index) {
  const hipDeviceProp_t properties = Hip::properties_of(index);
  const auto size = [](int value) { return static_cast<unsigned>(value); };
  // The runtime has no name for a GPU that its tables do not list.
  const char* name = properties.name[0] != '\0' ? properties.name : properties.gcnArchName;
  Device device = stream_device(Backend::hip, size(index), name, properties.totalGlobalMem);
  device.native = index;
  device.compute_units = size(properties.multiProcessorCount);
  device.version = {properties.major, properties.minor};
  Device::Limits& limits = device.limits;
  limits.group_size = size(properties.maxThreadsPerBlock);
  for (std::size_t axis = 0; axis < limits.groups.size(); ++axis) {
    limits.group_shape[axis] = size(properties.maxThreadsDim[axis]);
    limits.groups[axis] = size(properties.maxGridSize[axis]);
  }
  // AMD's dispatch packet counts items, in 32 bits.
  limits.items = std::numeric_limits<std::uint32_t>::max();
  limits.local_memory = properties.sharedMemPerBlock;
  limits.constant_memory = properties.totalConstMem;
  return device;
}

void list_hip(DeviceListing& listing) {
  int count = 0;
  Hip::check(hip::hipGetDeviceCount(&count), "start HIP");
  for (int index = 0; index < count; ++index) {
    listing.attempt([&] { listing.devices.push_back(describe_hip_device(index)); });
  }
}

std::shared_ptr<Driver> open_hip(const std::vector<Device>& devices) {
  std::vector<Owned> numbers;
  numbers.reserve(devices.size());
  for (const Device& device : devices) {
    void* number = device.native;
    numbers.emplace_back(Owned(), number);
  }
  return std::make_shared<StreamDriver<Hip>>(devices, std::move(numbers));
}

std::shared_ptr<Driver> wrap_hip(Handle /*native*/) {
  throw_misuse({"HIP has no contexts to wrap; make a Context of the device"});
}

}  // namespace

const BackendFunctions& hip_functions() {
  static constexpr BackendFunctions functions{
      "HIP", list_hip, [](const Device& /*device*/) { return Hiprtc::version().has_value(); },
      open_hip, wrap_hip};
  return functions;
}

}  // namespace gpushim::compute::detail
