// The state behind programs and kernels.
#pragma once

#include <map>

#include "signatures.hpp"
#include "source/portable_source.hpp"
#include "state.hpp"

namespace gpushim::compute::detail {

// What a launch can need that a program's first build lacks. The other builds are made on demand.
struct Needs {
  [[nodiscard]] std::size_t index() const { return (folding ? 1U : 0U) + (offsets ? 2U : 0U); }

  bool folding = false;
  bool offsets = false;
};

template <typename Item>
using ByNeeds = std::array<Item, 4>;

struct Build {
  Owned handle;
  Variant variant;
  Signatures signatures;                       // On CUDA and HIP.
  std::map<std::string, std::string> symbols;  // By name expression.
  std::map<std::string, Buffer> constants;
};

// A program on one device.
struct Module {
  ByNeeds<Build> builds;
  std::map<std::string, ValueType> probed_types;  // By type expression, on OpenCL.
};

struct KernelState {
  ProgramState* program;
  std::vector<ByNeeds<Function>> functions;  // By device index; empty for a device with no build.
};

struct ProgramState {
  // Returns the kernel from the build that has what is needed, and makes that build on first use.
  const Function& function(KernelState& kernel, DeviceIndex device_index, Needs needs);

  // Both throw unless the program was built for that device.
  [[nodiscard]] DeviceIndex device_index_of(const DeviceObject& object) const {
    if (object.context != context || !modules[object.device_index].builds[0].handle)
      throw_not_built_for(object);
    return object.device_index;
  }
  [[nodiscard]] DeviceIndex device_index_of(const Device& device) const {
    return device_index_of(DeviceObject{context, context->device_index_of(device)});
  }

  [[nodiscard]] Driver& driver() const { return *context->driver; }

  std::shared_ptr<ContextState> context;
  Program::Options options;
  std::optional<PortableSource> source;  // Unset for a program from compiled code.
  std::string log;
  std::vector<Module> modules;  // By device index; empty for a device with no build.
  std::mutex lock;              // Guards the kernels, and all but the first builds.
  std::map<std::string, KernelState, std::less<>> kernels;

 private:
  [[noreturn]] void throw_not_built_for(const DeviceObject& object) const;
};

}  // namespace gpushim::compute::detail
