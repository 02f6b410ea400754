// Launches a kernel, from the build that has what the launch needs.
#include "arguments.hpp"
#include "buffer.hpp"
#include "failure.hpp"
#include "grid.hpp"
#include "program.hpp"
#include "range.hpp"

namespace gpushim::compute {
namespace detail {
namespace {

struct Launch {
  // The drivers take the address of each buffer's native handle.
  void use_native_handles(const Function& function) const {
    for (std::size_t index = 1; index < arguments.count; ++index) {
      if (!is_buffer_at(arguments, index)) continue;
      BufferState& buffer = buffer_at(arguments, index);
      arguments.addresses[index] = static_cast<const void*>(buffer.native_address());
      if (arguments.addresses[index] != nullptr) continue;
      throw_misaligned(
          buffer, function.argument(index),
          "unless the kernel is a GC_KERNEL with its body written out in the source or "
          "in options.headers");
    }
  }

  void run(const Function& function, bool has_offsets) const {
    const std::optional<Range> range = fit_range(function, queue.device(), global, local);
    if (!range) return run_folded(function, has_offsets);
    const auto run_with = [&](const auto& grid) {
      set_grid(grid);
      queue.driver().launch(queue.queue, function, *range, arguments);
    };
    const auto size = [&](std::size_t axis) { return static_cast<std::uint32_t>(global[axis]); };
    if (!function.is_portable) {
      queue.driver().launch(queue.queue, function, *range, arguments);
    } else if (function.ids != Ids::plain) {
      run_with(unfolded_grid(global, *range));
    } else if (queue.device().backend == Backend::opencl) {
      run_with(OpenClPlainGrid{size(0), size(1), size(2), 0});
    } else {
      run_with(PlainGrid{global[0], size(1), size(2), static_cast<std::uint32_t>(range->rank)});
    }
  }

  void run_folded(const Function& plain, bool has_offsets) const {
    // This throws for a wrong launch before anything is compiled.
    Grid grid = folded_grid(plain, queue.device(), global, local);
    if (global.count() == 0) return;
    const Function* function = &plain;
    if (plain.ids == Ids::plain) {
      const Needs needs{true, has_offsets};
      function = &kernel.program->function(kernel, queue.device_index, needs);
      // The second build may allow smaller groups.
      grid = folded_grid(*function, queue.device(), global, local);
      copy_constants(needs);
    }
    set_grid(grid);
    launch_folded(queue.driver(), queue.queue, *function, grid, arguments);
  }

  // On CUDA and HIP each build has its own constant arrays, and the user writes to the first's.
  void copy_constants(Needs needs) const {
    if (queue.device().backend == Backend::opencl) return;
    const ByNeeds<Build>& builds = kernel.program->modules[queue.device_index].builds;
    for (const auto& [name, buffer] : builds[needs.index()].constants) {
      queue.driver().copy(queue.queue, state_of(buffer)->location,
                          state_of(builds[0].constants.at(name))->location, buffer.size());
    }
  }

  template <typename Sizes>
  void set_grid(const Sizes& sizes) const {
    arguments.addresses[0] = &sizes;
    arguments.infos[0].size = sizeof sizes;
  }

  KernelState& kernel;
  const QueueState& queue;
  const Shape& global;
  const Shape& local;
  Arguments arguments;
};

// OpenCL has no sub-buffer at a misaligned offset, and does not define the use of two that overlap.
bool needs_offsets(const Arguments& arguments) {
  for (std::size_t index = 1; index < arguments.count; ++index) {
    if (!is_buffer_at(arguments, index)) continue;
    const BufferState& buffer = buffer_at(arguments, index);
    if (buffer.is_sub_buffer && !buffer.handle) return true;
    for (std::size_t earlier = 1; earlier < index; ++earlier) {
      if (!is_buffer_at(arguments, earlier)) continue;
      const BufferState& other = buffer_at(arguments, earlier);
      if (buffer.handle != other.handle && buffer.overlaps(other)) return true;
    }
  }
  return false;
}

// Passes whole buffers, and offsets that the kernel adds. Returns false if the kernel cannot.
bool run_with_offsets(const Launch& launch, const Function& first) {
  if (!first.is_portable || !first.parameters) return false;
  const Function& function =
      launch.kernel.program->function(launch.kernel, launch.queue.device_index, {false, true});
  if (!function.parameters || function.parameters->size() == first.parameters->size()) return false;

  const Arguments& given = launch.arguments;
  std::vector<const void*> addresses(given.addresses, given.addresses + given.count);
  std::vector<ArgumentInfo> infos(given.infos, given.infos + given.count);
  std::vector<std::pair<void*, std::uint64_t>> starts(given.count);
  for (std::size_t index = 1; index < given.count; ++index) {
    if (!is_buffer_at(given, index)) continue;
    const BufferState& buffer = buffer_at(given, index);
    auto& [memory, offset] = starts[index];
    addresses[index] = static_cast<const void*>(&memory);
    memory = buffer.native;
    if (!takes_offset((*first.parameters)[index - 1])) continue;
    memory = buffer.location.allocation.get();
    offset = buffer.location.offset;
    addresses.push_back(&offset);
    infos.push_back(argument(offset).info);
  }
  Launch with_offsets = launch;
  with_offsets.arguments = {addresses.data(), infos.data(), infos.size(), given.local_memory};
  with_offsets.run(function, true);
  return true;
}

}  // namespace
}  // namespace detail

void Kernel::launch(const Queue& queue, const Shape& global, const Shape& local,
                    detail::Arguments arguments) const {
  const detail::QueueState& queue_state = *detail::state_of(queue);
  const detail::Function& function =
      state_->functions[state_->program->device_index_of(queue_state)][0];
  const bool has_sub_buffer = detail::check_arguments(function, queue_state, arguments);
  const detail::Launch launch{*state_, queue_state, global, local, arguments};
  try {
    if (has_sub_buffer && detail::needs_offsets(arguments) &&
        detail::run_with_offsets(launch, function))
      return;
    launch.use_native_handles(function);
    launch.run(function, false);
  } catch (const Error& error) {
    detail::fail(error,
                 detail::join({"launch kernel \"", function.name, "\" on ", queue_state.device()}));
  }
}

std::size_t Kernel::max_group_size(const Device& device) const {
  return state_->functions[state_->program->device_index_of(device)][0].max_group_size;
}

Handle Kernel::native(const Device& device) const {
  return state_->functions[state_->program->device_index_of(device)][0].handle.get();
}

}  // namespace gpushim::compute
