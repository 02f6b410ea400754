// The CUDA and HIP functions of the simulated driver.
#include <gpushim/cuda.hpp>
#include <gpushim/hip.hpp>

#include <algorithm>
#include <cstring>

#include "compute/simulation.hpp"

// The layer calls the symbol of CUDA 12.0, not the newer one that the header maps this name to.
#undef cuEventElapsedTime

namespace gpushim::test {
namespace {

using compute::Handle;

constexpr std::size_t simulated_memory = std::size_t{1} << 30U;

// Sets a function's output parameter, and succeeds.
template <typename Out, typename Value>
Simulation::Code store(Out* out, const Value& value) {
  *out = value;
  return Simulation::success;
}

// These functions run in destructors, so calls_before_failure never makes them fail.
bool is_cleanup(const std::string& name) {
  return std::ranges::any_of(
             Words{"Destroy", "Free", "Unload", "Release", "Current", "SetDevice", "LastError",
                   "Captur", "StreamQuery"},
             [&](const std::string& part) { return name.find(part) != std::string::npos; }) ||
         name == "hipGetDevice";
}

}  // namespace

template <typename Status, typename Named, typename Body>
void Simulation::add(Named function, Body body) {
  if (std::is_same_v<Status, CUresult> != (backend_ == compute::Backend::cuda)) return;
  const bool can_fail = !is_cleanup(function.symbol);
  overrides_.emplace_back(function, [=, this](auto /*real*/, auto... arguments) {
    const std::lock_guard guard(lock_);
    int status = launch_failed;
    if (can_fail && calls_before_failure >= 0 && calls_before_failure-- == 0) {
      work_.clear();
      status = out_of_memory;
    } else if (!is_lost) {
      status = body(arguments...);
    }
    return static_cast<Status>(status);
  });
}

#define CUDA(name, ...) add<CUresult>(GPUSHIM_FUNCTION(cuda, name), __VA_ARGS__)
#define HIP(name, ...) add<hipError_t>(GPUSHIM_FUNCTION(hip, name), __VA_ARGS__)
#define BOTH(cuda_name, hip_name, ...) (CUDA(cuda_name, __VA_ARGS__), HIP(hip_name, __VA_ARGS__))

void Simulation::add_shared_functions() {
  const auto returning = [](const int& value) {
    return [&value](int* out) {
      *out = value;
      return success;
    };
  };
  const auto destroyer = [this](const char* kind) {
    return [this, kind](Handle handle) { return destroy(handle, kind); };
  };
  BOTH(cuDeviceGetCount, hipGetDeviceCount, returning(device_count));
  BOTH(cuDriverGetVersion, hipDriverGetVersion, returning(driver_version));
  BOTH(cuStreamDestroy, hipStreamDestroy, destroyer("stream"));
  BOTH(cuEventDestroy, hipEventDestroy, destroyer("event"));
  // The real drivers wait for the device in these. Waiting here would hide a release that is early.
  const auto releaser = [this](const char* kind) {
    return [this, kind](Handle handle) {
      const auto is_here = [&](const Work& work) { return work.device == current_device(); };
      if (std::ranges::any_of(work_, is_here)) ++releases_that_wait;
      if (capturing != Handle() && !is_relaxed_) violations_.emplace_back("broke a capture");
      return destroy(handle, kind);
    };
  };
  BOTH(cuMemFree, hipFree, releaser("memory"));
  BOTH(cuMemFreeHost, hipHostFree, releaser("pinned memory"));
  BOTH(cuModuleUnload, hipModuleUnload, releaser("module"));
  BOTH(cuStreamCreate, hipStreamCreateWithFlags,
       [this](auto* out, unsigned) { return store(out, create("stream")); });
  BOTH(cuEventCreate, hipEventCreateWithFlags,
       [this](auto* out, unsigned) { return store(out, create("event")); });
  BOTH(cuMemAlloc, hipMalloc, [this](auto* out, std::size_t size) -> int {
    if (size > free_memory - allocated()) return out_of_memory;
    return store(out, create("memory", size));
  });
  BOTH(cuMemHostAlloc, hipHostMalloc, [this](void** out, std::size_t size, unsigned) {
    return store(out, create("pinned memory", size));
  });

  BOTH(cuThreadExchangeStreamCaptureMode, hipThreadExchangeStreamCaptureMode, [](auto* mode) {
    constexpr int relaxed = CU_STREAM_CAPTURE_MODE_RELAXED;
    const bool was_relaxed = std::exchange(is_relaxed_, int{*mode} == relaxed);
    return store(mode, static_cast<std::decay_t<decltype(*mode)>>(was_relaxed ? relaxed : 0));
  });
  BOTH(cuStreamIsCapturing, hipStreamIsCapturing, [this](Handle stream, auto* status) {
    if (stream != Handle()) use(stream, "stream");
    const bool is_active = stream != Handle() && stream == capturing;
    return store(status, static_cast<std::decay_t<decltype(*status)>>(is_active));
  });
  BOTH(cuStreamQuery, hipStreamQuery, [this](Handle stream) {
    if (capturing != Handle() && (stream == capturing || !is_relaxed_))
      violations_.emplace_back("broke a capture");
    const auto is_on_stream = [&](const Work& work) { return work.stream == stream; };
    return std::ranges::any_of(work_, is_on_stream) ? not_ready : success;
  });
  BOTH(cuStreamSynchronize, hipStreamSynchronize, [this](Handle stream) {
    enqueue(stream, [] {});
    return finish([&](const Work& work) { return work.stream == stream; });
  });
  BOTH(cuStreamWaitEvent, hipStreamWaitEvent,
       [this](Handle stream, Handle, unsigned) { return enqueue(stream, [] {}); });
  BOTH(cuEventRecord, hipEventRecord, [this](Handle event, Handle stream) {
    use(event, "event");
    return enqueue(stream, [=, this] {
      if (objects_.contains(event)) objects_[event]->is_done = true;
    });
  });
  BOTH(cuEventSynchronize, hipEventSynchronize, [this](Handle event) {
    return finish([&](const Work&) { return !use(event, "event")->is_done; });
  });
  BOTH(cuEventQuery, hipEventQuery,
       [this](Handle event) { return use(event, "event")->is_done ? success : not_ready; });
  BOTH(cuEventElapsedTime, hipEventElapsedTime, [this](float* out, Handle start, Handle end) {
    *out = elapsed_seconds * 1000;
    return use(start, "event")->is_done && use(end, "event")->is_done ? success : not_ready;
  });

  BOTH(cuMemcpyHtoDAsync, hipMemcpyHtoDAsync,
       [this](Handle to, Handle from, std::size_t size, Handle stream) {
         return copy(to, from, size, stream, {{to, current_device()}});
       });
  BOTH(cuMemcpyDtoHAsync, hipMemcpyDtoHAsync,
       [this](Handle to, Handle from, std::size_t size, Handle stream) {
         return copy(to, from, size, stream, {{from, current_device()}});
       });
  BOTH(cuMemcpyDtoDAsync, hipMemcpyDtoDAsync,
       [this](Handle to, Handle from, std::size_t size, Handle stream) {
         return copy(to, from, size, stream, {{to, current_device()}, {from, current_device()}});
       });

  const auto filler = [this](std::size_t width) {
    return [this, width](Handle to, auto value, std::size_t count, Handle stream) -> int {
      if (std::uintptr_t{to} % width != 0) return invalid_value;
      return enqueue(stream, [=, this] {
        if (owner_of(to, count * width) == nullptr) return violations_.push_back("filled too much");
        for (std::size_t index = 0; index < count; ++index)
          std::memcpy(static_cast<char*>(to) + (index * width), &value, sizeof value);
      });
    };
  };
  BOTH(cuMemsetD8Async, hipMemsetD8Async, filler(1));
  BOTH(cuMemsetD16Async, hipMemsetD16Async, filler(2));
  BOTH(cuMemsetD32Async, hipMemsetD32Async, filler(4));

  BOTH(cuModuleLoadData, hipModuleLoadData, [this](auto* out, const void* image) {
    Handle module;
    const int status = load(module, image);
    *out = module;
    return status;
  });
  BOTH(cuModuleGetGlobal, hipModuleGetGlobal,
       [this](auto* out, std::size_t* size, Handle module, const char* name) {
         auto& symbols = use(module, "module")->symbols;
         if (!symbols.contains(name)) return not_found;
         *out = Handle(symbols[name].data());
         *size = symbols[name].size();
         return success;
       });
  BOTH(cuModuleGetFunction, hipModuleGetFunction,
       [this](auto* out, Handle module, const char* name) {
         *out = module;
         return use(module, "module")->symbols.contains(name) ? success : not_found;
       });
  BOTH(cuFuncGetAttribute, hipFuncGetAttribute, [](int* out, auto attribute, Handle) {
    return store(out, int{attribute} == CU_FUNC_ATTRIBUTE_MAX_THREADS_PER_BLOCK ? 512 : 0);
  });
  BOTH(cuLaunchKernel, hipModuleLaunchKernel,
       [this](Handle kernel, unsigned groups_x, unsigned groups_y, unsigned groups_z, unsigned x,
              unsigned y, unsigned z, unsigned, Handle stream, void**, void**) {
         const int device = stream == Handle() ? current_device() : objects_.at(stream)->device;
         const bool takes_from_stream = backend_ == compute::Backend::cuda && !launch_needs_context;
         if (device != objects_.at(kernel)->device ||
             (device != current_device() && !takes_from_stream)) {
           ++refused_launches;
           return invalid_context;
         }
         launches.push_back({device, {groups_x, groups_y, groups_z}, {x, y, z}});
         work_.push_back({stream, device, [=, this] {
                            if (!objects_.contains(kernel))
                              violations_.emplace_back("ran an unloaded kernel");
                          }});
         return success;
       });
}

void Simulation::add_cuda_functions() {
  const auto device_of = [this](Handle context) {
    const int device = static_cast<int>(static_cast<int*>(context) - retained_.data());
    if (retained_.at(device) == 0) violations_.emplace_back("used a released context");
    return device;
  };
  const auto context_of = [this](int device) {
    return Handle(device < 0 ? nullptr : &retained_.at(device));
  };
  CUDA(cuInit, [](unsigned) { return success; });
  CUDA(cuDeviceGet, [](int* out, int device) { return store(out, device); });
  CUDA(cuDeviceTotalMem, [](std::size_t* out, int) { return store(out, simulated_memory); });
  CUDA(cuDeviceGetName, [](char* out, int size, int device) {
    std::snprintf(out, size, "Simulated %s", model_numbers.at(device));
    return success;
  });
  CUDA(cuDeviceGetAttribute, [=, this](int* out, CUdevice_attribute name, int) {
    const std::map<CUdevice_attribute, int> values{
        {CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MAJOR, capability.first},
        {CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MINOR, capability.second},
        {CU_DEVICE_ATTRIBUTE_MAX_BLOCK_DIM_Z, 64},
        {CU_DEVICE_ATTRIBUTE_MAX_GRID_DIM_X, 0x7FFFFFFF},
        {CU_DEVICE_ATTRIBUTE_MAX_GRID_DIM_Y, 65535},
        {CU_DEVICE_ATTRIBUTE_MAX_GRID_DIM_Z, 65535},
        {CU_DEVICE_ATTRIBUTE_TOTAL_CONSTANT_MEMORY, 65536}};
    return store(out, values.contains(name) ? values.at(name) : 1024);
  });
  CUDA(cuDevicePrimaryCtxRetain, [=, this](CUcontext* out, int device) {
    ++retained_.at(device);
    return store(out, context_of(device));
  });
  CUDA(cuDevicePrimaryCtxRelease,
       [this](int device) { return --retained_.at(device) < 0 ? invalid_value : success; });
  CUDA(cuCtxGetCurrent,
       [=, this](CUcontext* out) { return store(out, context_of(current_device())); });
  CUDA(cuCtxGetDevice, [=, this](int* out) { return store(out, current_device()); });
  CUDA(cuCtxPushCurrent, [=](CUcontext context) {
    cuda_stack_.push_back(device_of(context));
    return success;
  });
  CUDA(cuCtxPopCurrent, [](CUcontext*) {
    cuda_stack_.pop_back();
    return success;
  });
  CUDA(cuStreamGetCtx, [=, this](Handle stream, CUcontext* out) {
    return store(out,
                 context_of(stream == Handle() ? current_device() : objects_.at(stream)->device));
  });
  CUDA(cuMemcpyPeerAsync, [=, this](Handle to, Handle to_context, Handle from, Handle from_context,
                                    std::size_t size, Handle stream) {
    return copy(to, from, size, stream,
                {{to, device_of(to_context)}, {from, device_of(from_context)}});
  });
  CUDA(cuPointerGetAttributes,
       [=, this](unsigned count, auto* names, void** values, Handle address) {
         const Object* owner = owner_of(address, 1);
         for (unsigned index = 0; owner != nullptr && index < count; ++index) {
           const auto is = [&](CUpointer_attribute name, auto value) {
             if (names[index] == name) std::memcpy(values[index], &value, sizeof value);
           };
           is(CU_POINTER_ATTRIBUTE_MEMORY_TYPE, CU_MEMORYTYPE_DEVICE);
           is(CU_POINTER_ATTRIBUTE_DEVICE_ORDINAL, owner->device);
           is(CU_POINTER_ATTRIBUTE_RANGE_START_ADDR, CUdeviceptr{Handle(owner->bytes.data())});
           is(CU_POINTER_ATTRIBUTE_RANGE_SIZE, owner->bytes.size());
         }
         return success;
       });
  // This fails as on a driver before 12.4.
  CUDA(cuFuncGetParamInfo, [](auto...) { return not_found; });
}

void Simulation::add_hip_functions() {
  HIP(hipGetLastError, [] { return success; });
  HIP(hipPeekAtLastError, [] { return success; });
  HIP(hipGetDevice, [](int* out) {
    *out = hip_device_;
    return success;
  });
  HIP(hipSetDevice, [](int device) {
    hip_device_ = device;
    return success;
  });
  HIP(hipGetDeviceProperties, [this](hipDeviceProp_t* out, int device) {
    *out = {};
    std::snprintf(out->name, sizeof out->name, "Simulated %s", model_numbers.at(device));
    std::snprintf(out->gcnArchName, sizeof out->gcnArchName, "%s", architectures.at(device));
    std::tie(out->major, out->minor) = capability;
    out->totalGlobalMem = simulated_memory;
    out->totalConstMem = out->sharedMemPerBlock = 65536;
    out->maxThreadsPerBlock = out->multiProcessorCount = 1024;
    std::ranges::fill(out->maxThreadsDim, 1024);
    std::ranges::fill(out->maxGridSize, 0x7FFFFFFF);
    return success;
  });
  HIP(hipStreamGetDevice, [this](Handle stream, int* out) {
    // As ROCm 6.4 does, this takes the legacy stream for an object.
    *out = stream == Handle() ? hip_device_ : objects_.at(stream)->device;
    return success;
  });
  HIP(hipMemcpyPeerAsync, [this](Handle to, int to_device, Handle from, int from_device,
                                 std::size_t size, Handle stream) {
    return copy(to, from, size, stream, {{to, to_device}, {from, from_device}});
  });
  HIP(hipPointerGetAttributes, [this](hipPointerAttribute_t* out, Handle address) {
    const Object* owner = owner_of(address, 1);
    if (owner != nullptr) *out = {hipMemoryTypeDevice, owner->device, address, nullptr, 0, 0};
    return success;
  });
  HIP(hipMemGetAddressRange, [this](void** start, std::size_t* size, Handle address) {
    std::string& bytes = owner_of(address, 1)->bytes;
    *start = bytes.data();
    *size = bytes.size();
    return success;
  });
}

#undef BOTH
#undef HIP
#undef CUDA

}  // namespace gpushim::test
