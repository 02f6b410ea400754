// The driver for CUDA and for HIP, which has the same streams, events and modules under other
// names. `Api` gives those names, and the few things that differ.
#pragma once

#include <atomic>
#include <cstdint>

#include "../driver.hpp"
#include "../failure.hpp"
#include "deferred_releases.hpp"
#include "stream_list.hpp"

namespace gpushim::compute::detail {

// What a driver knows of an address.
struct PointerInfo {
  std::optional<Handle> device;  // Unset if every device can reach the memory.
  std::size_t available;         // Bytes from the address to the end of its allocation.
};

// Fills in the fields that CUDA and HIP devices have in common.
inline Device stream_device(Backend backend, std::size_t index, const char* model,
                            std::uint64_t memory) {
  Device device;
  device.backend = backend;
  device.index = index;
  device.name = model;
  device.platform = name(backend);
  device.is_gpu = true;
  device.memory = memory;
  device.limits.allocation = memory;
  device.limits.alignment = 16;  // The widest vector that a kernel loads at once.
  return device;
}

// For a scope, lets the thread make the calls that would end a graph capture on another stream.
template <auto ExchangeMode, auto Relaxed>
class RelaxedCaptureMode {
 public:
  RelaxedCaptureMode() { ExchangeMode(&mode_); }
  RelaxedCaptureMode(const RelaxedCaptureMode&) = delete;
  RelaxedCaptureMode& operator=(const RelaxedCaptureMode&) = delete;
  ~RelaxedCaptureMode() {
    ignoring_failure([&] { ExchangeMode(&mode_); });
  }

 private:
  decltype(Relaxed) mode_ = Relaxed;
};

template <typename Api>
class StreamDriver final : public Driver {
 public:
  // A context for each device: a CUcontext, or in HIP the device's number.
  StreamDriver(std::vector<Device> context_devices, std::vector<Owned> contexts)
      : Driver(std::move(context_devices)), contexts_(std::move(contexts)) {}

  Handle context(DeviceIndex device_index) override { return contexts_[device_index].get(); }

  NativeQueue create_queue(DeviceIndex device_index) override {
    const ScopedContext current(context(device_index));
    typename Api::Stream stream = nullptr;
    check(Api::create_stream(&stream, Api::non_blocking), "create a queue");
    const Handle owner = context(device_index);
    const auto position = streams().add({owner, stream, nullptr});
    const auto finish_and_destroy = [owner, position](StreamDriver& driver, Handle handle) {
      in_context(owner, [&] { Api::synchronize_stream(handle); });
      streams().remove(position);
      driver.releases_.run_if_idle();
      in_context(owner, [&] { Api::destroy_stream(handle); });
    };
    return {{device_index, owned(stream, finish_and_destroy)}, nullptr, nullptr};
  }

  std::optional<NativeQueue> wrap_queue(Handle queue) override {
    for (DeviceIndex device_index = 0; device_index < devices.size(); ++device_index) {
      // The default streams belong to whichever context is current.
      const ScopedContext current(context(device_index));
      if (Api::context_of(queue) != context(device_index)) continue;
      const auto has_work = std::make_shared<std::atomic<bool>>(false);
      const auto position = streams().add({context(device_index), queue, has_work});
      const auto forget = [position](StreamDriver& /*driver*/, Handle /*handle*/) {
        streams().remove(position);
      };
      return NativeQueue{{device_index, owned(queue, forget)}, nullptr, has_work};
    }
    return std::nullopt;
  }

  void finish(const NativeQueue& queue) override {
    const ScopedContext current(context(queue.device_index));
    check(Api::synchronize_stream(queue.for_waiting()), "finish a queue's work");
    releases_.run_if_idle();
  }

  void enqueue_wait(const NativeQueue& queue, const DeviceHandle& until_event) override {
    const ScopedContext current(context(queue.device_index));
    check(Api::wait_for_event(queue.native(), until_event.native(), 0), "make a queue wait");
  }

  Owned record(const NativeQueue& queue) override {
    const ScopedContext current(context(queue.device_index));
    typename Api::Event event = nullptr;
    check(Api::create_event(&event, 0), "create an event");
    Owned owner = owned(event, [index = queue.device_index](StreamDriver& driver, Handle handle) {
      const ScopedContext inner(driver.context(index));
      Api::destroy_event(handle);
    });
    check(Api::record_event(event, queue.native()), "record an event");
    return owner;
  }

  void wait(const DeviceHandle& event) override {
    const ScopedContext current(context(event.device_index));
    check(Api::synchronize_event(event.native()), "wait for an event");
    releases_.run_if_idle();
  }

  bool is_done(const DeviceHandle& event) override {
    const ScopedContext current(context(event.device_index));
    const auto status = Api::query_event(event.native());
    if (status == Api::not_ready) return false;
    check(status, "ask about an event");
    return true;
  }

  double seconds(const DeviceHandle& start, const DeviceHandle& end) override {
    const ScopedContext current(context(end.device_index));
    float milliseconds = 0;
    check(Api::elapsed_time(&milliseconds, start.native(), end.native()), "time two events");
    return milliseconds / 1e3;
  }

  Owned allocate(DeviceIndex device_index, std::size_t size) override {
    const ScopedContext current(context(device_index));
    releases_.before_allocating(device_index);
    typename Api::Pointer memory{};
    auto status = Api::allocate(&memory, size);
    if (status == Api::out_of_memory && releases_.wait_and_run(device_index)) {
      status = Api::allocate(&memory, size);
    }
    check(status, "allocate");
    return released_when_idle(device_index, memory, size, [](Handle held) { Api::free(held); });
  }

  Owned allocate_pinned(std::size_t size) override {
    const ScopedContext current(context(0));
    releases_.before_allocating(0);
    void* memory = nullptr;
    check(Api::allocate_pinned(&memory, size, Api::pinned_for_every_device), "allocate");
    is_memory_shared_ = true;
    return released_when_idle(0, memory, size, [](Handle held) { Api::free_pinned(held); });
  }

  Owned wrap_memory(DeviceIndex device_index, Handle memory, std::size_t size) override {
    const ScopedContext current(context(device_index));
    const std::optional<PointerInfo> info = Api::pointer_info(memory);
    if (!info) throw_misuse({"the pointer to wrap is not to memory that a device can use"});
    if (info->device.value_or(devices[device_index].native) != devices[device_index].native) {
      throw_misuse({"the memory to wrap is not on ", devices[device_index]});
    }
    expect_wrappable_size(size, info->available);
    return borrowed(memory, nullptr);
  }

  // An address may point just past the end of its allocation.
  bool is_address(DeviceIndex device_index, std::uintptr_t number) override {
    const ScopedContext current(context(device_index));
    return number == 0 || Api::pointer_info(Handle(number)) ||
           Api::pointer_info(Handle(number - 1));
  }

  Owned region(const MemoryLocation& start, std::size_t /*size*/, bool /*is_required*/) override {
    return borrowed(address(start), start.allocation);
  }

  void write(const NativeQueue& queue, const MemoryLocation& to, const void* from, std::size_t size,
             Blocking blocking) override {
    const ScopedContext current(context(queue.device_index));
    check(Api::write(address(to), from, size, queue.for_work()), "write to a buffer");
    if (blocking == Blocking::yes) finish(queue);
  }

  void read(const NativeQueue& queue, void* to, const MemoryLocation& from, std::size_t size,
            Blocking blocking) override {
    const ScopedContext current(context(queue.device_index));
    check(Api::read(to, address(from), size, queue.for_work()), "read from a buffer");
    if (blocking == Blocking::yes) finish(queue);
  }

  void copy(const NativeQueue& queue, const MemoryLocation& to, const MemoryLocation& from,
            std::size_t size) override {
    const ScopedContext current(context(queue.device_index));
    if (to.device_index == from.device_index) {
      check(Api::copy(address(to), address(from), size, queue.for_work()), "copy a buffer");
      return;
    }
    is_memory_shared_ = true;
    check(Api::copy_peer(address(to), context(to.device_index), address(from),
                         context(from.device_index), size, queue.for_work()),
          "copy a buffer to another device");
  }

  void fill(const NativeQueue& queue, const MemoryLocation& to, std::string_view pattern,
            std::size_t size) override {
    const ScopedContext current(context(queue.device_index));
    const auto fill_with = [&](auto set, auto value) {
      pattern.copy(reinterpret_cast<char*>(&value), sizeof value);
      check(set(address(to), value, size / sizeof value, queue.for_work()), "fill a buffer");
    };
    if (pattern.size() == 1) fill_with(Api::fill_8, std::uint8_t{});
    if (pattern.size() == 2) fill_with(Api::fill_16, std::uint16_t{});
    if (pattern.size() == 4) fill_with(Api::fill_32, typename Api::FillWord{});
  }

  std::optional<std::string> toolchain(DeviceIndex device_index) override {
    return Api::toolchain(devices[device_index]);
  }

  std::vector<fs::path> toolkit_folders() override { return Api::toolkit_folders(); }

  Owned build(DeviceIndex device_index, const Source& source, Compiled& compiled) override {
    const ScopedContext current(context(device_index));
    compiled = Api::compile(devices[device_index], source);
    return load(device_index, source, compiled.code);
  }

  Owned load(DeviceIndex device_index, const Source& source, const std::string& code) override {
    const ScopedContext current(context(device_index));
    const typename Api::OutsideCapture outside;
    typename Api::Module module = nullptr;
    // HIP may read the code as late as the first launch.
    auto kept = std::make_shared<const std::string>(code);
    try {
      check(Api::load_module(&module, kept->data()), "load");
    } catch (const Error& error) {
      const std::string log = tidy_log(Api::load_log(error, code));
      if (!log.empty()) fail_to_compile(devices[device_index], source, log);
      fail(error, join({"load \"", source.options.name, "\" on ", devices[device_index],
                        source.text.empty() ? "" : Api::load_hint()}));
    }
    return released_when_idle(device_index, module, code.size(),
                              [kept](Handle held) { Api::unload_module(held); });
  }

  Owned constant(DeviceIndex device_index, const Owned& module, const std::string& name,
                 std::size_t /*size*/) override {
    const ScopedContext current(context(device_index));
    typename Api::Pointer memory{};
    std::size_t size = 0;
    check(Api::find_global(&memory, &size, Handle(module.get()), name.c_str()),
          "find the constant array " + name);
    return borrowed(memory, module);
  }

  std::optional<Function> function(DeviceIndex device_index, const Owned& module,
                                   const std::string& symbol,
                                   const HiddenParameters& /*hidden*/) override {
    const ScopedContext current(context(device_index));
    typename Api::Kernel kernel = nullptr;
    const auto status = Api::find_kernel(&kernel, Handle(module.get()), symbol.c_str());
    if (Api::is_absent(status)) return std::nullopt;
    check(status, "find the kernel " + symbol);
    const auto ask = [&](auto attribute) {
      int value = 0;
      check(Api::kernel_attribute(&value, attribute, kernel), "ask about " + symbol);
      return static_cast<std::size_t>(value);
    };
    Function found;
    found.handle = borrowed(kernel, module);
    found.max_group_size = ask(Api::max_group_size);
    found.local_memory = ask(Api::local_memory);
    found.parameters = Api::parameters_of(kernel);
    return found;
  }

  void launch(const NativeQueue& queue, const Function& function, const Range& range,
              const Arguments& arguments) override {
    const auto groups = [&](std::size_t axis) { return static_cast<unsigned>(range.groups[axis]); };
    const auto local = [&](std::size_t axis) { return static_cast<unsigned>(range.local[axis]); };
    const auto attempt = [&] {
      return Api::launch(
          Handle(function.handle.get()), groups(0), groups(1), groups(2), local(0), local(1),
          local(2), static_cast<unsigned>(arguments.local_memory), queue.for_work(),
          const_cast<void**>(arguments.addresses + function.first_argument()), nullptr);
    };
    if (Api::may_launch_without_context(queue.native()) &&
        !needs_context_.load(std::memory_order_relaxed)) {
      const auto status = attempt();
      if (!Api::is_context_error(status)) return check(status, "launch");
      needs_context_ = true;
    }
    const ScopedContext current(context(queue.device_index));
    check(attempt(), "launch");
  }

 private:
  using ScopedContext = typename Api::ScopedContext;
  static constexpr auto check = Api::check;

  static Handle address(const MemoryLocation& location) {
    return std::uintptr_t{Handle(location.allocation.get())} + location.offset;
  }

  static Owned borrowed(Handle handle, const Owned& owner) {
    void* pointer = handle;
    return {owner, pointer};
  }

  static StreamList<Api>& streams() { return StreamList<Api>::instance(); }

  template <typename Release>
  Owned owned(Handle handle, Release release) {
    void* pointer = handle;
    auto self = std::static_pointer_cast<StreamDriver>(shared_from_this());
    return Owned(pointer, [self, release](void* native) {
      ignoring_failure([&] { release(*self, native); });
    });
  }

  template <typename Release>
  Owned released_when_idle(DeviceIndex device_index, Handle handle, std::size_t size,
                           Release release) {
    return owned(handle, [=](StreamDriver& driver, Handle held) {
      const Handle owner = driver.context(device_index);
      driver.releases_.add(device_index, size, [=] { in_context(owner, [&] { release(held); }); });
    });
  }

  // For cleaning up. A failure is dropped: it means a lost device, and the rest must still be
  // tried.
  template <typename Action>
  static void in_context(Handle context, const Action& action) noexcept {
    ignoring_failure([&] {
      const ScopedContext current(context);
      const typename Api::OutsideCapture outside;
      action();
    });
  }

  // Calls the action for each context whose queues may use that device's memory.
  template <typename Action>
  void for_each_user(DeviceIndex owner, const Action& action) {
    for (DeviceIndex device_index = 0; device_index < devices.size(); ++device_index) {
      const Handle user = context(device_index);
      if (device_index == owner || is_memory_shared_) in_context(user, [&] { action(user); });
    }
  }

  DeferredReleases::Queues queues() {
    const auto are_busy = [this](DeviceIndex owner) {
      bool is_busy = false;
      for_each_user(owner, [&](Handle user) { is_busy = is_busy || streams().is_busy(user); });
      return is_busy;
    };
    const auto wait = [this](DeviceIndex owner) {
      for_each_user(owner, [](Handle user) { streams().wait(user); });
    };
    return {are_busy, wait};
  }

  const std::vector<Owned> contexts_;
  DeferredReleases releases_{devices, queues()};
  std::atomic<bool> is_memory_shared_{false};  // Set once a device may use another's memory.
  std::atomic<bool> needs_context_{false};     // Set once a launch without it is refused.
};

}  // namespace gpushim::compute::detail
