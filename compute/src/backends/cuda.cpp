// CUDA's devices and contexts. It checks the driver's version before it calls any function that
// CUDA 12.0 lacks.
#include <gpushim/cuda.hpp>

#include <limits>

#include "../environment.hpp"
#include "backends.hpp"
#include "nvrtc.hpp"
#include "stream_driver.hpp"

// The header maps this name to cuEventElapsedTime_v2, which needs a CUDA 12.8 driver.
#undef cuEventElapsedTime

namespace gpushim::compute::detail {
namespace {

struct Cuda {
  using Stream = CUstream;
  using Event = CUevent;
  using Pointer = CUdeviceptr;
  using Module = CUmodule;
  using Kernel = CUfunction;
  using FillWord = unsigned;
  using OutsideCapture =
      RelaxedCaptureMode<cuda::cuThreadExchangeStreamCaptureMode, CU_STREAM_CAPTURE_MODE_RELAXED>;

  static constexpr Checker<cuda::check> check{};
  static constexpr auto non_blocking = CU_STREAM_NON_BLOCKING;
  static constexpr auto not_ready = CUDA_ERROR_NOT_READY;
  static constexpr auto out_of_memory = CUDA_ERROR_OUT_OF_MEMORY;
  static constexpr unsigned pinned_for_every_device = CU_MEMHOSTALLOC_PORTABLE;
  static constexpr auto max_group_size = CU_FUNC_ATTRIBUTE_MAX_THREADS_PER_BLOCK;
  static constexpr auto local_memory = CU_FUNC_ATTRIBUTE_SHARED_SIZE_BYTES;

  static constexpr auto create_stream = cuda::cuStreamCreate;
  static constexpr auto destroy_stream = cuda::cuStreamDestroy;
  static constexpr auto synchronize_stream = cuda::cuStreamSynchronize;
  static constexpr auto query_stream = cuda::cuStreamQuery;
  static constexpr auto wait_for_event = cuda::cuStreamWaitEvent;
  static constexpr auto create_event = cuda::cuEventCreate;
  static constexpr auto destroy_event = cuda::cuEventDestroy;
  static constexpr auto record_event = cuda::cuEventRecord;
  static constexpr auto synchronize_event = cuda::cuEventSynchronize;
  static constexpr auto query_event = cuda::cuEventQuery;
  static constexpr auto elapsed_time = cuda::cuEventElapsedTime;
  static constexpr auto allocate = cuda::cuMemAlloc;
  static constexpr auto free = cuda::cuMemFree;
  static constexpr auto allocate_pinned = cuda::cuMemHostAlloc;
  static constexpr auto free_pinned = cuda::cuMemFreeHost;
  static constexpr auto fill_8 = cuda::cuMemsetD8Async;
  static constexpr auto fill_16 = cuda::cuMemsetD16Async;
  static constexpr auto fill_32 = cuda::cuMemsetD32Async;
  static constexpr auto write = cuda::cuMemcpyHtoDAsync;
  static constexpr auto read = cuda::cuMemcpyDtoHAsync;
  static constexpr auto copy = cuda::cuMemcpyDtoDAsync;
  static constexpr auto copy_peer = cuda::cuMemcpyPeerAsync;
  static constexpr auto load_module = cuda::cuModuleLoadData;
  static constexpr auto unload_module = cuda::cuModuleUnload;
  static constexpr auto find_global = cuda::cuModuleGetGlobal;
  static constexpr auto find_kernel = cuda::cuModuleGetFunction;
  static constexpr auto kernel_attribute = cuda::cuFuncGetAttribute;
  static constexpr auto launch = cuda::cuLaunchKernel;
  static constexpr auto compile = compile_with_nvrtc;
  static constexpr auto toolkit_folders = nvrtc_toolkit_folders;

  // Makes a context current for a scope, and then restores the thread's earlier one.
  class ScopedContext {
   public:
    explicit ScopedContext(CUcontext wanted) {
      CUcontext found = nullptr;
      check(cuda::cuCtxGetCurrent(&found), "ask for the current context");
      if (found == wanted) return;
      check(cuda::cuCtxPushCurrent(wanted), "make a context current");
      has_pushed_ = true;
    }
    ScopedContext(const ScopedContext&) = delete;
    ScopedContext& operator=(const ScopedContext&) = delete;
    ~ScopedContext() {
      CUcontext popped = nullptr;
      if (has_pushed_) ignoring_failure([&] { cuda::cuCtxPopCurrent(&popped); });
    }

   private:
    bool has_pushed_ = false;
  };

  // The legacy stream gives an error while a stream that waits for it is capturing.
  static bool is_capturing(CUstream stream) {
    CUstreamCaptureStatus status = CU_STREAM_CAPTURE_STATUS_NONE;
    return cuda::cuStreamIsCapturing(stream, &status) == CUDA_ERROR_STREAM_CAPTURE_IMPLICIT ||
           status != CU_STREAM_CAPTURE_STATUS_NONE;
  }

  static bool is_absent(CUresult status) { return status == CUDA_ERROR_NOT_FOUND; }

  // Making a context current would be half of the layer's cost for a launch. Newer drivers take the
  // context from the stream, unless that is a default stream. Older drivers refuse the launch,
  // which is then repeated with the context current.
  static bool may_launch_without_context(CUstream stream) {
    return stream != nullptr && stream != CU_STREAM_LEGACY && stream != CU_STREAM_PER_THREAD;
  }
  static bool is_context_error(CUresult status) {
    return status == CUDA_ERROR_INVALID_CONTEXT || status == CUDA_ERROR_INVALID_HANDLE ||
           status == CUDA_ERROR_CONTEXT_IS_DESTROYED;
  }

  static int driver_version() {
    int version = 0;
    check(cuda::cuDriverGetVersion(&version), "ask for the driver's version");
    return version;
  }

  static Handle context_of(CUstream stream) {
    CUcontext context = nullptr;
    check(cuda::cuStreamGetCtx(stream, &context), "ask about the queue to wrap");
    return context;
  }

  static std::optional<PointerInfo> pointer_info(CUdeviceptr memory) {
    unsigned type = 0;
    unsigned is_managed = 0;
    int ordinal = 0;
    CUdeviceptr start = 0;
    std::size_t size = 0;
    std::array names{CU_POINTER_ATTRIBUTE_MEMORY_TYPE, CU_POINTER_ATTRIBUTE_IS_MANAGED,
                     CU_POINTER_ATTRIBUTE_DEVICE_ORDINAL, CU_POINTER_ATTRIBUTE_RANGE_START_ADDR,
                     CU_POINTER_ATTRIBUTE_RANGE_SIZE};
    std::array<void*, names.size()> values{&type, &is_managed, &ordinal, &start, &size};
    check(cuda::cuPointerGetAttributes(static_cast<unsigned>(names.size()), names.data(),
                                       values.data(), memory),
          "ask about the memory to wrap");
    if (type == 0) return std::nullopt;
    PointerInfo info{std::nullopt, static_cast<std::size_t>(start + size - memory)};
    if (type == CU_MEMORYTYPE_DEVICE && is_managed == 0) info.device = ordinal;
    return info;
  }

  static std::optional<std::vector<Parameter>> parameters_of(CUfunction kernel) {
    if (driver_version() < 12040) return std::nullopt;
    for (std::vector<Parameter> parameters;;) {
      std::size_t offset = 0;
      std::size_t size = 0;
      const CUresult status = cuda::cuFuncGetParamInfo(kernel, parameters.size(), &offset, &size);
      if (status == CUDA_ERROR_INVALID_VALUE) return parameters;
      if (status != CUDA_SUCCESS) return std::nullopt;
      parameters.emplace_back().size = size;
    }
  }

  static std::string toolchain(const Device& device) {
    return join({device.name, " ", device.version, "\n", nvrtc_identity(), "\nCUDA ",
                 driver_version(), " ", file_identity(gpushim_path(cuda::library()))});
  }

  // Returns what the driver's compiler says of PTX that it refused, by loading that again.
  static std::string load_log(const Error& error, const std::string& code) {
    if (error.code() != CUDA_ERROR_INVALID_PTX &&
        error.code() != CUDA_ERROR_UNSUPPORTED_PTX_VERSION)
      return "";
    std::string log(8192, '\0');
    std::array names{CU_JIT_ERROR_LOG_BUFFER, CU_JIT_ERROR_LOG_BUFFER_SIZE_BYTES};
    std::array<void*, 2> values{log.data(), Handle(log.size())};
    CUmodule module = nullptr;
    if (cuda::cuModuleLoadDataEx(&module, code.c_str(), 2, names.data(), values.data()) ==
        CUDA_SUCCESS)
      cuda::cuModuleUnload(module);
    return log;
  }

  // Explains a failed load: even a CUBIN needs a driver whose major version is at least NVRTC's.
  static std::string load_hint() {
    const int driver = driver_version() / 1000;
    const int compiler = nvrtc_version().value_or(std::pair(0, 0)).first;
    if (compiler <= driver) return "";
    return join({", whose driver is for CUDA ", driver, " while NVRTC is ", compiler,
                 " (update the driver, or set GPUSHIM_NVRTC_PATH to NVRTC ", driver, ")"});
  }
};

Device describe_cuda_device(CUdevice native, std::size_t index) {
  const auto get = [native](CUdevice_attribute attribute) {
    int value = 0;
    Cuda::check(cuda::cuDeviceGetAttribute(&value, attribute, native), "describe a CUDA device");
    return static_cast<unsigned>(value);
  };
  std::array<char, 256> name{};
  std::size_t memory = 0;
  Cuda::check(cuda::cuDeviceGetName(name.data(), static_cast<int>(name.size() - 1), native),
              "describe a CUDA device");
  Cuda::check(cuda::cuDeviceTotalMem(&memory, native), "describe a CUDA device");

  Device device = stream_device(Backend::cuda, index, name.data(), memory);
  device.native = native;
  device.compute_units = get(CU_DEVICE_ATTRIBUTE_MULTIPROCESSOR_COUNT);
  device.version = {get(CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MAJOR),
                    get(CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MINOR)};
  Device::Limits& limits = device.limits;
  limits.group_size = get(CU_DEVICE_ATTRIBUTE_MAX_THREADS_PER_BLOCK);
  limits.group_shape = {get(CU_DEVICE_ATTRIBUTE_MAX_BLOCK_DIM_X),
                        get(CU_DEVICE_ATTRIBUTE_MAX_BLOCK_DIM_Y),
                        get(CU_DEVICE_ATTRIBUTE_MAX_BLOCK_DIM_Z)};
  limits.groups = {get(CU_DEVICE_ATTRIBUTE_MAX_GRID_DIM_X), get(CU_DEVICE_ATTRIBUTE_MAX_GRID_DIM_Y),
                   get(CU_DEVICE_ATTRIBUTE_MAX_GRID_DIM_Z)};
  limits.items = std::numeric_limits<std::uint64_t>::max();
  limits.local_memory = get(CU_DEVICE_ATTRIBUTE_MAX_SHARED_MEMORY_PER_BLOCK);
  limits.constant_memory = get(CU_DEVICE_ATTRIBUTE_TOTAL_CONSTANT_MEMORY);
  return device;
}

void list_cuda(DeviceListing& listing) {
  int count = 0;
  Cuda::check(cuda::cuInit(0), "start CUDA");
  Cuda::check(cuda::cuDeviceGetCount(&count), "count CUDA's devices");
  for (int index = 0; index < count; ++index) {
    listing.attempt([&] {
      CUdevice native = 0;
      Cuda::check(cuda::cuDeviceGet(&native, index), "describe a CUDA device");
      listing.devices.push_back(describe_cuda_device(native, static_cast<std::size_t>(index)));
    });
  }
}

// Retains the primary contexts, which CUDA's runtime and its libraries use too.
std::shared_ptr<Driver> open_cuda(const std::vector<Device>& devices) {
  std::vector<Owned> contexts;
  contexts.reserve(devices.size());
  for (const Device& device : devices) {
    const CUdevice native = device.native;
    CUcontext context = nullptr;
    Cuda::check(cuda::cuDevicePrimaryCtxRetain(&context, native), join({"open ", device}));
    contexts.emplace_back(context, [native](void* /*context*/) {
      ignoring_failure([&] { cuda::cuDevicePrimaryCtxRelease(native); });
    });
  }
  return std::make_shared<StreamDriver<Cuda>>(devices, std::move(contexts));
}

std::shared_ptr<Driver> wrap_cuda(Handle native) {
  CUcontext context = native;
  const Cuda::ScopedContext current(context);
  CUdevice device = 0;
  Cuda::check(cuda::cuCtxGetDevice(&device), "ask about the context to wrap");
  return std::make_shared<StreamDriver<Cuda>>(
      std::vector{describe_cuda_device(device, static_cast<std::size_t>(device))},
      std::vector{Owned(Owned(), context)});
}

}  // namespace

const BackendFunctions& cuda_functions() {
  static constexpr BackendFunctions functions{
      "CUDA", list_cuda, [](const Device& /*device*/) { return nvrtc_version().has_value(); },
      open_cuda, wrap_cuda};
  return functions;
}

}  // namespace gpushim::compute::detail
