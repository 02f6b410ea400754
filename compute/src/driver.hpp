// The interface that each back end implements, with one Driver for each context. Callers have
// already made every check that does not need the vendor's library.
#pragma once

#include <gpushim/compute.hpp>

#include <atomic>
#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <vector>

#include "environment.hpp"

namespace gpushim::compute::detail {

// Owns a native handle. Its deleter keeps alive whatever the handle depends on, so objects can be
// destroyed in any order.
using Owned = std::shared_ptr<void>;

// A device's position in its context's list. Device::index is its position in the back end's list.
using DeviceIndex = std::size_t;

// A native queue or event, and the device that it is on.
struct DeviceHandle {
  DeviceIndex device_index;
  Owned handle;

  [[nodiscard]] Handle native() const { return handle.get(); }
};

struct NativeQueue : DeviceHandle {
  // Both return the handle, and keep `has_work` up to date.
  [[nodiscard]] Handle for_work() const { return noting_work(true); }
  [[nodiscard]] Handle for_waiting() const { return noting_work(false); }

  Owned profiling_queue;  // If set, events are recorded on this queue. Only PoCL has one.
  // Whether the layer has queued work since it last waited. Null if the driver can be asked.
  std::shared_ptr<std::atomic<bool>> has_work;

 private:
  [[nodiscard]] Handle noting_work(bool value) const {
    if (has_work) has_work->store(value, std::memory_order_relaxed);
    return native();
  }
};

// A position in a device allocation.
struct MemoryLocation {
  DeviceIndex device_index = 0;
  Owned allocation;
  std::size_t offset = 0;

  [[nodiscard]] MemoryLocation plus(std::size_t bytes) const {
    return {device_index, allocation, offset + bytes};
  }
};

// What the compiler is given.
struct Source {
  std::string text;  // The prelude, and then the user's source.
  std::size_t prelude_lines = 0;
  bool has_prelude = false;
  Program::Options options;
  std::vector<fs::path> toolkit_folders;
  bool will_be_cached = false;
};

struct Compiled {
  std::string code;  // What Driver::load takes.
  std::string log;
  std::string lowered_names;  // A line with the symbol for each of the name expressions.
};

// What is known of a kernel's parameter. For a native kernel, OpenCL reports only its kind, CUDA
// 12.4 only its size, and the others neither.
struct Parameter {
  using Kind = ArgumentInfo::Kind;

  Kind kind = Kind::unknown;
  std::optional<std::size_t> size;
  ValueType type;             // Of the value, or of what the pointer points to.
  std::size_t alignment = 1;  // Of that type.

  // Only OpenCL reports these.
  std::string name;
  std::string type_name;
  bool is_constant_memory = false;
};

// The last parameters of a portable kernel on OpenCL, which the driver sets by itself.
struct HiddenParameters {
  bool has_local_memory = false;
  std::vector<Handle> constants;
};

// Which launches a build's ids serve; see grid.hpp. The code for folded launches slows the others:
// PoCL cannot vectorise it, and a GPU branches on it each time that it reads an id.
enum class Ids { plain, folded, both };

// A kernel on one device.
struct Function {
  // Names an argument for a message. The user's first argument has index 1, as in Arguments.
  [[nodiscard]] std::string argument(std::size_t index) const;

  // A native kernel skips element 0 of Arguments, which holds a portable kernel's sizes.
  [[nodiscard]] std::size_t first_argument() const { return is_portable ? 0 : 1; }

  std::string name;
  bool is_portable = false;  // Whether it was declared with GC_KERNEL.
  Ids ids = Ids::plain;
  // Whether GC_INSIDE() guards it and it has no local memory, so that a group of any shape is safe
  // for it.
  bool takes_any_group = false;
  bool needs_dynamic_local_memory = false;
  bool has_local_memory_parameter = false;  // See HiddenParameters.
  std::uint64_t local_memory = 0;           // The bytes that it declares with a fixed size.
  Owned handle;
  std::size_t max_group_size = 0;
  std::size_t default_group_size = 0;  // The limit for a group whose size the launch chooses.
  Shape required_group;                // OpenCL's reqd_work_group_size, or rank 0.
  std::optional<std::vector<Parameter>> parameters;  // Unset if the back end cannot tell.

  // OpenCL keeps the arguments in the kernel object, so a launch holds this from setting the first
  // argument until the kernel is queued. It is null on CUDA and HIP.
  std::unique_ptr<std::mutex> arguments_lock;
};

// The sizes of one native launch. Dimensions past its rank have the size 1.
struct Range {
  std::size_t rank = 0;
  std::array<std::size_t, 3> groups{1, 1, 1};
  std::array<std::size_t, 3> local{1, 1, 1};
  std::array<std::size_t, 3> items{1, 1, 1};  // groups * local
};

class Driver : public std::enable_shared_from_this<Driver> {
 public:
  explicit Driver(std::vector<Device> context_devices) : devices(std::move(context_devices)) {}
  Driver(const Driver&) = delete;
  Driver& operator=(const Driver&) = delete;
  virtual ~Driver() = default;

  virtual Handle context(DeviceIndex device_index) = 0;

  virtual NativeQueue create_queue(DeviceIndex device_index) = 0;
  // Returns nothing if the queue belongs to another context or device.
  virtual std::optional<NativeQueue> wrap_queue(Handle queue) = 0;
  virtual void finish(const NativeQueue& queue) = 0;
  virtual void enqueue_wait(const NativeQueue& queue, const DeviceHandle& until_event) = 0;

  virtual Owned record(const NativeQueue& queue) = 0;
  virtual void wait(const DeviceHandle& event) = 0;
  virtual bool is_done(const DeviceHandle& event) = 0;
  virtual double seconds(const DeviceHandle& start, const DeviceHandle& end) = 0;

  // Callers never pass a size of 0 to these functions.
  virtual Owned allocate(DeviceIndex device_index, std::size_t size) = 0;
  virtual Owned allocate_pinned(std::size_t size) = 0;
  virtual Owned wrap_memory(DeviceIndex device_index, Handle memory, std::size_t size) = 0;
  // Whether a kernel can take the number as a pointer.
  virtual bool is_address(DeviceIndex device_index, std::uintptr_t number) = 0;
  // Returns null if the back end cannot start a buffer there. Unless the handle `is_required`, it
  // may also return null to save its driver the work.
  virtual Owned region(const MemoryLocation& start, std::size_t size, bool is_required) = 0;
  virtual void write(const NativeQueue& queue, const MemoryLocation& to, const void* from,
                     std::size_t size, Blocking blocking) = 0;
  virtual void read(const NativeQueue& queue, void* to, const MemoryLocation& from,
                    std::size_t size, Blocking blocking) = 0;
  virtual void copy(const NativeQueue& queue, const MemoryLocation& to, const MemoryLocation& from,
                    std::size_t size) = 0;
  // The pattern has 1, 2 or 4 bytes, and both the position and the size are multiples of that.
  virtual void fill(const NativeQueue& queue, const MemoryLocation& to, std::string_view pattern,
                    std::size_t size) = 0;

  // Identifies the device, compiler and driver for the cache's key. Returns nothing if the platform
  // has a cache of its own.
  virtual std::optional<std::string> toolchain(DeviceIndex device_index) = 0;
  // The folders with the headers of the compiler's own SDK.
  virtual std::vector<fs::path> toolkit_folders() = 0;
  // Returns the module. It may leave compiled.code empty unless source.will_be_cached is set.
  virtual Owned build(DeviceIndex device_index, const Source& source, Compiled& compiled) = 0;
  virtual Owned load(DeviceIndex device_index, const Source& source, const std::string& code) = 0;
  // Returns the memory of a constant array that the prelude declared.
  virtual Owned constant(DeviceIndex device_index, const Owned& module, const std::string& name,
                         std::size_t size) = 0;
  // Returns nothing if the module has no such kernel. The result leaves out the hidden parameters.
  virtual std::optional<Function> function(DeviceIndex device_index, const Owned& module,
                                           const std::string& symbol,
                                           const HiddenParameters& hidden) = 0;
  // Only OpenCL lists a module's kernels.
  virtual std::vector<std::string> kernel_symbols(const Owned& /*module*/) { return {}; }
  virtual void launch(const NativeQueue& queue, const Function& function, const Range& range,
                      const Arguments& arguments) = 0;

  const std::vector<Device> devices;
};

// Returns whole lines or an empty string. Compilers pad even an empty log with blanks and zeros.
std::string tidy_log(const std::string& log);

[[noreturn]] void fail_to_compile(const Device& device, const Source& source,
                                  const std::string& log);

// Throws if Buffer::wrap was given a size larger than the memory has.
void expect_wrappable_size(std::size_t size, std::size_t available);

}  // namespace gpushim::compute::detail
