// What a back end does for one context. Its callers have checked all that they can.
#pragma once

#include <gpushim/compute.hpp>

#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <vector>

namespace gpushim::compute::detail {

// A native handle whose deleter keeps alive all that it needs, so that any order of destruction
// works.
using Owned = std::shared_ptr<void>;

// A device's position in its context.
using DeviceIndex = std::size_t;

// A queue or an event.
struct DeviceHandle {
  DeviceIndex device_index;
  Owned handle;

  [[nodiscard]] Handle native() const { return handle.get(); }
};

struct NativeQueue : DeviceHandle {
  Owned profiling_queue;  // None, or a second queue that keeps times in its place.
};

// A byte of an allocation.
struct MemoryLocation {
  DeviceIndex device_index = 0;
  Owned allocation;
  std::size_t offset = 0;

  [[nodiscard]] MemoryLocation plus(std::size_t bytes) const {
    return {device_index, allocation, offset + bytes};
  }
};

struct Source {
  std::string text;  // With the prelude.
  std::size_t prelude_lines;
  const Program::Options& options;
  bool will_be_cached = false;
};

struct Compiled {
  std::string code;  // What Driver::load takes.
  std::string log;
};

// What the back end can tell about a kernel's parameter. OpenCL reports only its kind, CUDA 12.4
// only its size, and the others neither.
struct Parameter {
  enum class Kind { unknown, buffer, value, local_memory };

  Kind kind = Kind::unknown;
  std::optional<std::size_t> size;
};

struct Function {
  // For a message. The user's first is 1, as in a launch's arguments.
  [[nodiscard]] std::string argument(std::size_t index) const;

  // A native kernel skips the first of a launch's arguments, which is for the sizes.
  [[nodiscard]] std::size_t first_argument() const { return is_portable ? 0 : 1; }

  std::string name;
  bool is_portable = false;
  bool can_fold = false;
  Owned handle;
  std::size_t max_group_size = 0;
  std::size_t default_group_size = 0;  // The most items in a group that we choose.
  Shape required_group;
  std::optional<std::vector<Parameter>> parameters;  // None where the back end cannot tell.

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
  // None if it belongs to none of these devices in this context.
  virtual std::optional<NativeQueue> wrap_queue(Handle queue) = 0;
  virtual void finish(const DeviceHandle& queue) = 0;
  virtual void enqueue_wait(const DeviceHandle& queue, const DeviceHandle& until_event) = 0;

  virtual Owned record(const NativeQueue& queue) = 0;
  virtual void wait(const DeviceHandle& event) = 0;
  virtual bool is_done(const DeviceHandle& event) = 0;
  virtual double seconds(const DeviceHandle& start, const DeviceHandle& end) = 0;

  // No size is 0.
  virtual Owned allocate(DeviceIndex device_index, std::size_t size) = 0;
  virtual Owned wrap_memory(DeviceIndex device_index, Handle memory, std::size_t size) = 0;
  virtual Owned region(const MemoryLocation& start, std::size_t size) = 0;
  virtual void write(const DeviceHandle& queue, const MemoryLocation& to, const void* from,
                     std::size_t size, Blocking blocking) = 0;
  virtual void read(const DeviceHandle& queue, void* to, const MemoryLocation& from,
                    std::size_t size, Blocking blocking) = 0;
  virtual void copy(const DeviceHandle& queue, const MemoryLocation& to, const MemoryLocation& from,
                    std::size_t size) = 0;

  // The device, compiler and driver. None where the platform has a cache of its own.
  virtual std::optional<std::string> toolchain(DeviceIndex device_index) = 0;
  // Gives the module. It need fill in the code only if that is to be stored.
  virtual Owned build(DeviceIndex device_index, const Source& source, Compiled& compiled) = 0;
  virtual Owned load(DeviceIndex device_index, const Source& source, const std::string& code) = 0;
  // The memory of a constant array that the prelude declared.
  virtual Owned constant(DeviceIndex device_index, const Owned& module, const std::string& name,
                         std::size_t size) = 0;
  // None if the module lacks it. Its parameters leave out those that take `constants`.
  virtual std::optional<Function> function(DeviceIndex device_index, const Owned& module,
                                           const std::string& symbol,
                                           const std::vector<Handle>& constants) = 0;
  virtual void launch(const DeviceHandle& queue, const Function& function, const Range& range,
                      const Arguments& arguments) = 0;

  const std::vector<Device> devices;
};

// Empty, or whole lines. Compilers pad a log that has nothing to say.
std::string tidy_log(const std::string& log);

[[noreturn]] void fail_to_compile(const Device& device, const Source& source,
                                  const std::string& log);

// For memory to wrap.
void expect_wrappable_size(std::size_t size, std::size_t available);

}  // namespace gpushim::compute::detail
