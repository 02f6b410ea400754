// HIP's devices. It calls only functions that ROCm 6 also has.
#include <gpushim/hip.hpp>

#include <limits>

#include "../environment.hpp"
#include "backends.hpp"
#include "hiprtc.hpp"
#include "stream_driver.hpp"

namespace gpushim::compute::detail {
namespace {

// ROCm 7 keeps a thread's last error until it is read, so the application would take a failed call
// of ours for its own. This clears such an error after a scope, unless one was already waiting.
class KeptLastError {
 public:
  KeptLastError() : was_clear_(hip::hipPeekAtLastError() == hipSuccess) {}
  KeptLastError(const KeptLastError&) = delete;
  KeptLastError& operator=(const KeptLastError&) = delete;
  ~KeptLastError() {
    if (was_clear_) ignoring_failure([] { static_cast<void>(hip::hipGetLastError()); });
  }

 private:
  bool was_clear_;
};

struct Hip {
  using Stream = hipStream_t;
  using Event = hipEvent_t;
  using Pointer = void*;
  using Module = hipModule_t;
  using Kernel = hipFunction_t;
  using FillWord = int;
  using OutsideCapture =
      RelaxedCaptureMode<hip::hipThreadExchangeStreamCaptureMode, hipStreamCaptureModeRelaxed>;

  static constexpr Checker<hip::check> check{};
  static constexpr unsigned non_blocking = hipStreamNonBlocking;
  static constexpr auto not_ready = hipErrorNotReady;
  static constexpr auto out_of_memory = hipErrorOutOfMemory;
  static constexpr unsigned pinned_for_every_device = hipHostMallocPortable;
  static constexpr auto max_group_size = HIP_FUNC_ATTRIBUTE_MAX_THREADS_PER_BLOCK;
  static constexpr auto local_memory = HIP_FUNC_ATTRIBUTE_SHARED_SIZE_BYTES;

  static constexpr auto create_stream = hip::hipStreamCreateWithFlags;
  static constexpr auto destroy_stream = hip::hipStreamDestroy;
  static constexpr auto synchronize_stream = hip::hipStreamSynchronize;
  static constexpr auto query_stream = hip::hipStreamQuery;
  static constexpr auto wait_for_event = hip::hipStreamWaitEvent;
  static constexpr auto create_event = hip::hipEventCreateWithFlags;
  static constexpr auto destroy_event = hip::hipEventDestroy;
  static constexpr auto record_event = hip::hipEventRecord;
  static constexpr auto synchronize_event = hip::hipEventSynchronize;
  static constexpr auto query_event = hip::hipEventQuery;
  static constexpr auto elapsed_time = hip::hipEventElapsedTime;
  static constexpr hipError_t (*allocate)(void**, std::size_t) = hip::hipMalloc;
  static constexpr auto free = hip::hipFree;
  static constexpr hipError_t (*allocate_pinned)(void**, std::size_t,
                                                 unsigned) = hip::hipHostMalloc;
  static constexpr auto free_pinned = hip::hipHostFree;
  static constexpr auto fill_8 = hip::hipMemsetD8Async;
  static constexpr auto fill_16 = hip::hipMemsetD16Async;
  static constexpr auto fill_32 = hip::hipMemsetD32Async;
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
  static constexpr auto toolkit_folders = hiprtc_toolkit_folders;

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
    KeptLastError kept_;
    int wanted_;
    int found_ = 0;
  };

  // The legacy stream gives an error while a stream that waits for it is capturing.
  static bool is_capturing(hipStream_t stream) {
    hipStreamCaptureStatus status = hipStreamCaptureStatusNone;
    return hip::hipStreamIsCapturing(stream, &status) == hipErrorStreamCaptureImplicit ||
           status != hipStreamCaptureStatusNone;
  }

  static bool is_absent(hipError_t status) { return status == hipErrorNotFound; }

  static bool may_launch_without_context(Handle /*stream*/) { return false; }
  static bool is_context_error(hipError_t /*status*/) { return false; }

  static Handle context_of(hipStream_t stream) {
    // ROCm 6.4 takes the legacy stream's handle for a pointer here. It is the null stream's alias.
    if (stream == hipStreamLegacy) stream = nullptr;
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
    if (status == hipErrorInvalidValue) return std::nullopt;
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
    const KeptLastError kept;
    hipDeviceProp_t properties{};
    check(hip::hipGetDeviceProperties(&properties, device), "describe a HIP device");
    return properties;
  }

  static std::string toolchain(const Device& device) {
    int driver = 0;
    check(hip::hipDriverGetVersion(&driver), "ask for the driver's version");
    return join({device.name, " ", properties_of(device.native).gcnArchName, "\n",
                 hiprtc_identity(), "\nHIP ", driver, " ",
                 file_identity(gpushim_path(hip::library()))});
  }

  static Compiled compile(const Device& device, const Source& source) {
    return compile_with_hiprtc(device, properties_of(device.native).gcnArchName, source);
  }

  static std::string load_log(const Error& /*error*/, const std::string& /*code*/) { return ""; }
  static std::string load_hint() { return ""; }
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
  limit_groups_of_amd_gpu(properties.gcnArchName, limits);
  // AMD's dispatch packet counts items, in 32 bits.
  limits.items = std::numeric_limits<std::uint32_t>::max();
  limits.local_memory = properties.sharedMemPerBlock;
  limits.constant_memory = properties.totalConstMem;
  return device;
}

void list_hip(DeviceListing& listing) {
  const KeptLastError kept;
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
      "HIP", list_hip, [](const Device& /*device*/) { return hiprtc_version().has_value(); },
      open_hip, wrap_hip};
  return functions;
}

}  // namespace gpushim::compute::detail
