#include "compute/simulation.hpp"

#include <elf.h>
#include <gpushim/cuda.hpp>
#include <gpushim/hip.hpp>

#include <algorithm>
#include <cstring>

#include "vendor/elf.hpp"

#undef cuEventElapsedTime

namespace gpushim::test {
namespace {

using compute::Handle;

// HIP numbers these as CUDA does.
enum Code {
  ok = 0,
  invalid = 1,
  no_memory = 2,
  bad_image = 200,
  bad_context = 201,
  absent = 500,
  not_ready = 600,
  lost = 719
};

constexpr std::size_t simulated_memory = std::size_t{1} << 30U;

thread_local std::vector<int> cuda_stack;
thread_local int hip_device = 0;
thread_local int hip_last_error = 0;

std::string image_at(const void* image) {
  const char* bytes = static_cast<const char*>(image);
  if (std::strncmp(bytes, ELFMAG, SELFMAG) != 0) return bytes;
  Elf64_Ehdr header;
  std::memcpy(&header, image, sizeof header);
  return {bytes, std::max(header.e_shoff + (std::size_t{header.e_shnum} * header.e_shentsize),
                          header.e_phoff + (std::size_t{header.e_phnum} * header.e_phentsize))};
}

const std::map<std::string, std::string>& symbols_of(const std::string& image) {
  static std::map<std::string, std::map<std::string, std::string>> known;
  const auto [entry, is_new] = known.try_emplace(image);
  if (!is_new || !image.starts_with(ELFMAG)) return entry->second;
  for (const std::string& line : lines_of(describe_elf(image))) {
    const Words words = words_of(line);
    if (words.size() >= 8 && (words[3] == "FUNC" || words[3] == "OBJECT")) {
      entry->second[words.back()].resize(std::stoul(words[2], nullptr, 0));
    }
  }
  return entry->second;
}

bool cleans_up(const std::string& name) {
  return std::ranges::any_of(
             Words{"Destroy", "Free", "Unload", "Release", "Current", "SetDevice", "LastError"},
             [&](const std::string& part) { return name.find(part) != std::string::npos; }) ||
         name == "hipGetDevice";
}

}  // namespace

Simulation::Simulation(compute::Backend backend) : backend_(backend) {
  cuda_stack.clear();
  hip_device = hip_last_error = 0;
  add_shared_functions();
  backend == compute::Backend::cuda ? add_cuda_functions() : add_hip_functions();
}

Words Simulation::complaints() const {
  Words all = faults_;
  for (const auto& [address, object] : objects_) all.push_back("leaked " + object->kind);
  if (retained_ != decltype(retained_){}) all.emplace_back("leaked a context");
  if (!cuda_stack.empty() || hip_device != 0) all.emplace_back("left another device current");
  return all;
}

int Simulation::current_device() const {
  if (backend_ == compute::Backend::hip) return hip_device;
  return cuda_stack.empty() ? -1 : cuda_stack.back();
}

template <typename Status, typename Named, typename Body>
void Simulation::add(Named function, Body body) {
  if (std::is_same_v<Status, CUresult> != (backend_ == compute::Backend::cuda)) return;
  const bool can_fail = !cleans_up(function.symbol);
  overrides_.emplace_back(function, [=, this](auto /*real*/, auto... arguments) {
    const std::lock_guard guard(lock_);
    int status = lost;
    if (can_fail && calls_before_failure >= 0 && calls_before_failure-- == 0) {
      work_.clear();
      status = no_memory;
    } else if (!is_lost) {
      status = body(arguments...);
    }
    if (status != ok && status != not_ready && can_fail) hip_last_error = status;
    return static_cast<Status>(status);
  });
}

template <typename Native>
int Simulation::create(Native* out, const std::string& kind, std::size_t size) {
  if (current_device() < 0) faults_.push_back("made a " + kind + " with no context");
  auto object =
      std::make_unique<Object>(Object{kind, current_device(), std::string(size, '?'), {}});
  *out = Handle(object->bytes.data());
  objects_[Handle(*out)] = std::move(object);
  return ok;
}

Simulation::Object* Simulation::use(Handle handle, const std::string& kind) {
  const auto found = objects_.find(static_cast<void*>(handle));
  if (found == objects_.end() || found->second->kind != kind) {
    faults_.push_back("used a dead " + kind);
    return nullptr;
  }
  if (found->second->device != current_device()) {
    faults_.push_back("used a " + kind + " with another device current");
  }
  return found->second.get();
}

int Simulation::destroy(Handle handle, const std::string& kind) {
  if (use(handle, kind) == nullptr) return invalid;
  objects_.erase(static_cast<void*>(handle));
  return ok;
}

Simulation::Object* Simulation::holder_of(Handle address, std::size_t size) {
  const auto holds = [&](const std::string& bytes) {
    const std::uintptr_t offset = std::uintptr_t{address} - std::uintptr_t{Handle(bytes.data())};
    return offset <= bytes.size() && size <= bytes.size() - offset;
  };
  for (const auto& [key, object] : objects_) {
    if (holds(object->bytes)) return object.get();
    for (const auto& [name, storage] : object->symbols) {
      if (holds(storage)) return object.get();
    }
  }
  return nullptr;
}

int Simulation::enqueue(Handle stream, std::function<void()> run) {
  if (stream != Handle() && use(stream, "stream") == nullptr) return invalid;
  work_.push_back({stream, current_device(), std::move(run)});
  return ok;
}

int Simulation::copy(Handle to, Handle from, std::size_t size, Handle stream,
                     const std::vector<std::pair<Handle, int>>& on_devices) {
  return enqueue(stream, [=, this] {
    for (const auto& [address, device] : on_devices) {
      const Object* holder = holder_of(address, size);
      if (holder != nullptr && holder->device == device) continue;
      faults_.emplace_back("copied memory that is freed, too small or on another device");
      return;
    }
    std::memcpy(to, from, size);
  });
}

// Running all that was queued earlier keeps every order that events can ask for.
int Simulation::finish(const std::function<bool(const Work&)>& is_awaited) {
  while (std::ranges::any_of(work_, is_awaited)) {
    work_.front().run();
    work_.pop_front();
  }
  return ok;
}

int Simulation::load(Handle& module, const void* image) {
  images.push_back(image_at(image));
  if (loads_to_refuse > 0) {
    --loads_to_refuse;
    return bad_image;
  }
  create(&module, "module");
  use(module, "module")->symbols = symbols_of(images.back());
  return ok;
}

#define CUDA(name, ...) add<CUresult>(GPUSHIM_FUNCTION(cuda, name), __VA_ARGS__)
#define HIP(name, ...) add<hipError_t>(GPUSHIM_FUNCTION(hip, name), __VA_ARGS__)
#define BOTH(cuda_name, hip_name, ...) (CUDA(cuda_name, __VA_ARGS__), HIP(hip_name, __VA_ARGS__))

void Simulation::add_shared_functions() {
  const auto give = [](const int& value) {
    return [&value](int* out) {
      *out = value;
      return ok;
    };
  };
  const auto destroyer = [this](const char* kind) {
    return [this, kind](Handle handle) { return destroy(handle, kind); };
  };
  BOTH(cuDeviceGetCount, hipGetDeviceCount, give(device_count));
  BOTH(cuDriverGetVersion, hipDriverGetVersion, give(driver_version));
  BOTH(cuStreamDestroy, hipStreamDestroy, destroyer("stream"));
  BOTH(cuEventDestroy, hipEventDestroy, destroyer("event"));
  BOTH(cuMemFree, hipFree, destroyer("memory"));
  BOTH(cuModuleUnload, hipModuleUnload, destroyer("module"));
  BOTH(cuStreamCreate, hipStreamCreateWithFlags,
       [this](auto* out, unsigned) { return create(out, "stream"); });
  BOTH(cuEventCreate, hipEventCreateWithFlags,
       [this](auto* out, unsigned) { return create(out, "event"); });
  BOTH(cuMemAlloc, hipMalloc,
       [this](auto* out, std::size_t size) { return create(out, "memory", size); });

  BOTH(cuCtxSynchronize, hipDeviceSynchronize, [this] {
    return finish([&](const Work& work) { return work.device == current_device(); });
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
       [this](Handle event) { return use(event, "event")->is_done ? ok : not_ready; });
  BOTH(cuEventElapsedTime, hipEventElapsedTime, [this](float* out, Handle start, Handle end) {
    *out = 250;
    return use(start, "event")->is_done && use(end, "event")->is_done ? ok : not_ready;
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

  BOTH(cuModuleLoadData, hipModuleLoadData, [this](auto* out, const void* image) {
    Handle module;
    const int status = load(module, image);
    *out = module;
    return status;
  });
  BOTH(cuModuleGetGlobal, hipModuleGetGlobal,
       [this](auto* out, std::size_t* size, Handle module, const char* name) {
         auto& symbols = use(module, "module")->symbols;
         if (!symbols.contains(name)) return absent;
         *out = Handle(symbols[name].data());
         *size = symbols[name].size();
         return ok;
       });
  BOTH(cuModuleGetFunction, hipModuleGetFunction,
       [this](auto* out, Handle module, const char* name) {
         *out = module;
         return use(module, "module")->symbols.contains(name) ? ok : absent;
       });
  BOTH(cuFuncGetAttribute, hipFuncGetAttribute, [](int* out, auto, Handle) {
    *out = 512;
    return ok;
  });
  BOTH(cuLaunchKernel, hipModuleLaunchKernel,
       [this](Handle kernel, unsigned groups_x, unsigned groups_y, unsigned groups_z, unsigned x,
              unsigned y, unsigned z, unsigned, Handle stream, void**, void**) {
         const int device = stream == Handle() ? current_device() : objects_.at(stream)->device;
         const bool takes_from_stream = backend_ == compute::Backend::cuda && !launch_needs_context;
         if (device != objects_.at(kernel)->device ||
             (device != current_device() && !takes_from_stream)) {
           ++refused_launches;
           return bad_context;
         }
         launches.push_back({device, {groups_x, groups_y, groups_z}, {x, y, z}});
         work_.push_back({stream, device, [=, this] {
                            if (!objects_.contains(kernel))
                              faults_.emplace_back("ran an unloaded kernel");
                          }});
         return ok;
       });
}

void Simulation::add_cuda_functions() {
  const auto device_of = [this](Handle context) {
    const int device = static_cast<int>(static_cast<int*>(context) - retained_.data());
    if (retained_.at(device) == 0) faults_.emplace_back("used a released context");
    return device;
  };
  const auto context_of = [this](int device) {
    return Handle(device < 0 ? nullptr : &retained_.at(device));
  };
  const auto answer = [](auto* out, const auto& value) {
    *out = value;
    return ok;
  };
  CUDA(cuInit, [](unsigned) { return ok; });
  CUDA(cuDeviceGet, answer);
  CUDA(cuDeviceTotalMem, [=](std::size_t* out, int) { return answer(out, simulated_memory); });
  CUDA(cuDeviceGetName, [](char* out, int size, int device) {
    std::snprintf(out, size, "Simulated %d", 4090 + device);
    return ok;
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
    return answer(out, values.contains(name) ? values.at(name) : 1024);
  });
  CUDA(cuDevicePrimaryCtxRetain, [=, this](CUcontext* out, int device) {
    ++retained_.at(device);
    return answer(out, context_of(device));
  });
  CUDA(cuDevicePrimaryCtxRelease,
       [this](int device) { return --retained_.at(device) < 0 ? invalid : ok; });
  CUDA(cuCtxGetCurrent,
       [=, this](CUcontext* out) { return answer(out, context_of(current_device())); });
  CUDA(cuCtxGetDevice, [=, this](int* out) { return answer(out, current_device()); });
  CUDA(cuCtxPushCurrent, [=](CUcontext context) {
    cuda_stack.push_back(device_of(context));
    return ok;
  });
  CUDA(cuCtxPopCurrent, [](CUcontext*) {
    cuda_stack.pop_back();
    return ok;
  });
  CUDA(cuStreamGetCtx, [=, this](Handle stream, CUcontext* out) {
    return answer(out,
                  context_of(stream == Handle() ? current_device() : objects_.at(stream)->device));
  });
  CUDA(cuMemcpyPeerAsync, [=, this](Handle to, Handle to_context, Handle from, Handle from_context,
                                    std::size_t size, Handle stream) {
    return copy(to, from, size, stream,
                {{to, device_of(to_context)}, {from, device_of(from_context)}});
  });
  CUDA(cuPointerGetAttributes,
       [=, this](unsigned count, auto* names, void** values, Handle address) {
         const Object* holder = holder_of(address, 1);
         for (unsigned index = 0; holder != nullptr && index < count; ++index) {
           const auto is = [&](CUpointer_attribute name, auto value) {
             if (names[index] == name) std::memcpy(values[index], &value, sizeof value);
           };
           is(CU_POINTER_ATTRIBUTE_MEMORY_TYPE, CU_MEMORYTYPE_DEVICE);
           is(CU_POINTER_ATTRIBUTE_DEVICE_ORDINAL, holder->device);
           is(CU_POINTER_ATTRIBUTE_RANGE_START_ADDR, CUdeviceptr{Handle(holder->bytes.data())});
           is(CU_POINTER_ATTRIBUTE_RANGE_SIZE, holder->bytes.size());
         }
         return ok;
       });
  // As a driver before 12.4, so that the count of arguments comes from the compiled code.
  CUDA(cuFuncGetParamInfo, [](auto...) { return absent; });
}

void Simulation::add_hip_functions() {
  HIP(hipGetLastError, [] { return std::exchange(hip_last_error, 0); });
  HIP(hipGetDevice, [](int* out) {
    *out = hip_device;
    return ok;
  });
  HIP(hipSetDevice, [](int device) {
    hip_device = device;
    return ok;
  });
  HIP(hipGetDeviceProperties, [this](hipDeviceProp_t* out, int device) {
    *out = {};
    std::snprintf(out->name, sizeof out->name, "Simulated %d", 4090 + device);
    std::snprintf(out->gcnArchName, sizeof out->gcnArchName,
                  device == 0 ? "gfx90a:xnack-" : "gfx1100");
    std::tie(out->major, out->minor) = capability;
    out->totalGlobalMem = simulated_memory;
    out->totalConstMem = out->sharedMemPerBlock = 65536;
    out->maxThreadsPerBlock = out->multiProcessorCount = 1024;
    std::ranges::fill(out->maxThreadsDim, 1024);
    std::ranges::fill(out->maxGridSize, 65535);
    out->maxGridSize[0] = 0x7FFFFFFF;
    return ok;
  });
  HIP(hipStreamGetDevice, [this](Handle stream, int* out) {
    *out = stream == Handle() ? hip_device : objects_.at(stream)->device;
    return ok;
  });
  HIP(hipMemcpyPeerAsync, [this](Handle to, int to_device, Handle from, int from_device,
                                 std::size_t size, Handle stream) {
    return copy(to, from, size, stream, {{to, to_device}, {from, from_device}});
  });
  HIP(hipPointerGetAttributes, [this](hipPointerAttribute_t* out, Handle address) {
    const Object* holder = holder_of(address, 1);
    if (holder != nullptr) *out = {hipMemoryTypeDevice, holder->device, address, nullptr, 0, 0};
    return ok;
  });
  HIP(hipMemGetAddressRange, [this](void** start, std::size_t* size, Handle address) {
    std::string& bytes = holder_of(address, 1)->bytes;
    *start = bytes.data();
    *size = bytes.size();
    return ok;
  });
}

#undef BOTH
#undef HIP
#undef CUDA

}  // namespace gpushim::test
