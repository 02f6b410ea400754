// The driver for CUDA and for HIP, which has the same streams, events and modules under other
// names. `Api` gives those names, and the few things that differ.
#pragma once

#include <atomic>
#include <cstdint>

#include "../driver.hpp"
#include "../failure.hpp"
#include "../prelude.hpp"

namespace gpushim::compute::detail {

// What a driver knows of an address.
struct Extent {
  std::optional<Handle> device;  // None if every device can reach it.
  std::size_t room;              // Bytes from there to the end of its allocation.
};

// What the devices of both have in common.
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

template <typename Api>
class StreamDriver final : public Driver {
 public:
  // A context for each device: a CUcontext, or in HIP the device's number.
  StreamDriver(std::vector<Device> members, std::vector<Owned> contexts)
      : Driver(std::move(members)), contexts_(std::move(contexts)) {}

  Handle context(Seat seat) override { return contexts_[seat].get(); }

  NativeQueue create_queue(Seat seat) override {
    const Current current(context(seat));
    typename Api::Stream stream = nullptr;
    check(Api::create_stream(&stream, Api::non_blocking), "create a queue");
    const auto finish_and_destroy = [](StreamDriver& /*driver*/, Handle handle) {
      Api::synchronize_stream(handle);
      Api::destroy_stream(handle);
    };
    return {{seat, owned(seat, stream, finish_and_destroy)}, nullptr};
  }

  std::optional<NativeQueue> wrap_queue(Handle queue) override {
    for (Seat seat = 0; seat < devices.size(); ++seat) {
      // The default streams belong to whichever context is current.
      const Current current(context(seat));
      if (Api::context_of(queue) == context(seat)) {
        return NativeQueue{{seat, borrowed(queue, nullptr)}, nullptr};
      }
    }
    return std::nullopt;
  }

  void finish(const OnDevice& queue) override {
    const Current current(context(queue.seat));
    check(Api::synchronize_stream(queue.native()), "finish a queue's work");
  }

  void hold(const OnDevice& queue, const OnDevice& until_event) override {
    const Current current(context(queue.seat));
    check(Api::wait_for_event(queue.native(), until_event.native(), 0), "make a queue wait");
  }

  Owned record(const NativeQueue& queue) override {
    const Current current(context(queue.seat));
    typename Api::Event event = nullptr;
    check(Api::create_event(&event, 0), "create an event");
    Owned owner = owned(queue.seat, event, [](StreamDriver& /*driver*/, Handle handle) {
      Api::destroy_event(handle);
    });
    check(Api::record_event(event, queue.native()), "record an event");
    return owner;
  }

  void wait(const OnDevice& event) override {
    const Current current(context(event.seat));
    check(Api::synchronize_event(event.native()), "wait for an event");
  }

  bool is_done(const OnDevice& event) override {
    const Current current(context(event.seat));
    const auto status = Api::query_event(event.native());
    if (status == Api::not_ready) return false;
    check(status, "ask about an event");
    return true;
  }

  double seconds(const OnDevice& start, const OnDevice& end) override {
    const Current current(context(end.seat));
    float milliseconds = 0;
    check(Api::elapsed_time(&milliseconds, start.native(), end.native()), "time two events");
    return milliseconds / 1e3;
  }

  Owned allocate(Seat seat, std::size_t size) override {
    const Current current(context(seat));
    typename Api::Pointer memory{};
    check(Api::allocate(&memory, size), "allocate");
    return owned(seat, memory, [](StreamDriver& driver, Handle handle) {
      driver.wait_until_idle();
      Api::free(handle);
    });
  }

  Owned wrap_memory(Seat seat, Handle memory, std::size_t size) override {
    const Current current(context(seat));
    const std::optional<Extent> extent = Api::extent_of(memory);
    if (!extent) misuse({"the pointer to wrap is not to memory that a device can use"});
    if (extent->device.value_or(devices[seat].native) != devices[seat].native) {
      misuse({"the memory to wrap is not on ", devices[seat]});
    }
    expect_room(size, extent->room);
    return borrowed(memory, nullptr);
  }

  Owned region(const Place& start, std::size_t /*size*/) override {
    return borrowed(address(start), start.allocation);
  }

  void write(const OnDevice& queue, const Place& to, const void* from, std::size_t size,
             Blocking blocking) override {
    const Current current(context(queue.seat));
    check(Api::write(address(to), from, size, queue.native()), "write to a buffer");
    if (blocking == Blocking::yes) finish(queue);
  }

  void read(const OnDevice& queue, void* to, const Place& from, std::size_t size,
            Blocking blocking) override {
    const Current current(context(queue.seat));
    check(Api::read(to, address(from), size, queue.native()), "read from a buffer");
    if (blocking == Blocking::yes) finish(queue);
  }

  void copy(const OnDevice& queue, const Place& to, const Place& from, std::size_t size) override {
    const Current current(context(queue.seat));
    if (to.seat == from.seat) {
      check(Api::copy(address(to), address(from), size, queue.native()), "copy a buffer");
      return;
    }
    has_copied_across_ = true;
    check(Api::copy_across(address(to), context(to.seat), address(from), context(from.seat), size,
                           queue.native()),
          "copy a buffer to another device");
  }

  std::optional<std::string> toolchain(Seat seat) override { return Api::toolchain(devices[seat]); }

  Owned build(Seat seat, const Source& source, Compiled& compiled) override {
    const Current current(context(seat));
    compiled = Api::compile(devices[seat], source);
    return load(seat, source, compiled.code);
  }

  Owned load(Seat seat, const Source& source, const std::string& code) override {
    const Current current(context(seat));
    typename Api::Module module = nullptr;
    // HIP may read the code as late as the first launch.
    auto kept = std::make_shared<const std::string>(code);
    try {
      check(Api::load_module(&module, kept->data()), "load");
    } catch (const Error& error) {
      fail(error,
           join({"load \"", source.options.name, "\" on ", devices[seat], Api::load_hint()}));
    }
    return owned(seat, module, [kept](StreamDriver& driver, Handle handle) {
      driver.wait_until_idle();
      Api::unload_module(handle);
    });
  }

  Owned constant(Seat seat, const Owned& module, const std::string& name,
                 std::size_t /*size*/) override {
    const Current current(context(seat));
    typename Api::Pointer memory{};
    std::size_t size = 0;
    check(Api::find_global(&memory, &size, Handle(module.get()), name.c_str()),
          "find the constant array " + name);
    return borrowed(memory, module);
  }

  std::optional<Function> function(Seat seat, const Owned& module, const std::string& symbol,
                                   const std::vector<Handle>& /*constants*/) override {
    const Current current(context(seat));
    typename Api::Kernel kernel = nullptr;
    const auto status = Api::find_kernel(&kernel, Handle(module.get()), symbol.c_str());
    if (Api::is_absent(status)) return std::nullopt;
    check(status, "find the kernel " + symbol);
    int most = 0;
    check(Api::kernel_attribute(&most, Api::max_group_size, kernel), "ask about " + symbol);
    Function found;
    found.handle = borrowed(kernel, module);
    found.max_group_size = static_cast<std::size_t>(most);
    found.parameters = Api::parameters_of(kernel);
    typename Api::Pointer arity{};
    std::size_t count = 0;
    const std::string marker = join({arity_prefix, symbol});
    if (!found.parameters &&
        !Api::is_absent(Api::find_global(&arity, &count, Handle(module.get()), marker.c_str())) &&
        count != 0) {
      found.parameters.emplace(count);
    }
    return found;
  }

  void launch(const OnDevice& queue, const Function& function, const Range& range,
              const Arguments& arguments) override {
    const auto groups = [&](std::size_t axis) { return static_cast<unsigned>(range.groups[axis]); };
    const auto local = [&](std::size_t axis) { return static_cast<unsigned>(range.local[axis]); };
    const auto attempt = [&] {
      return Api::launch(Handle(function.handle.get()), groups(0), groups(1), groups(2), local(0),
                         local(1), local(2), 0, queue.native(),
                         const_cast<void**>(arguments.addresses + function.first_argument()),
                         nullptr);
    };
    if (Api::may_know_its_context(queue.native()) &&
        !needs_context_.load(std::memory_order_relaxed)) {
      const auto status = attempt();
      if (!Api::lacked_context(status)) return check(status, "launch");
      needs_context_ = true;
    }
    const Current current(context(queue.seat));
    check(attempt(), "launch");
  }

 private:
  using Current = typename Api::Current;
  static constexpr auto check = Api::check;

  static Handle address(const Place& place) {
    return std::uintptr_t{Handle(place.allocation.get())} + place.offset;
  }

  static Owned borrowed(Handle handle, const Owned& owner) {
    void* pointer = handle;
    return {owner, pointer};
  }

  template <typename Release>
  Owned owned(Seat seat, Handle handle, Release release) {
    void* pointer = handle;
    auto self = std::static_pointer_cast<StreamDriver>(shared_from_this());
    return Owned(pointer, [self, seat, release](void* native) {
      ignoring_failure([&] {
        const Current current(self->context(seat));
        release(*self, native);
      });
    });
  }

  // Neither vendor promises that freeing waits for work that uses the thing.
  void wait_until_idle() {
    Api::synchronize_device();
    for (Seat seat = 0; has_copied_across_ && seat < devices.size(); ++seat) {
      ignoring_failure([&] {
        const Current current(context(seat));
        Api::synchronize_device();
      });
    }
  }

  const std::vector<Owned> contexts_;
  std::atomic<bool> has_copied_across_{false};
  std::atomic<bool> needs_context_{false};
};

}  // namespace gpushim::compute::detail
