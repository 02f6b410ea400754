// Checks a kernel's arguments, and launches it.
#include "buffer.hpp"
#include "failure.hpp"
#include "grid.hpp"
#include "range.hpp"
#include "state.hpp"

namespace gpushim::compute {
namespace detail {
namespace {

// Throws if the argument is not what the back end says that the kernel takes.
void expect_match(const Function& function, std::size_t index, const Parameter& parameter,
                  const ArgumentInfo& info) {
  if (parameter.kind == Parameter::Kind::local_memory) {
    throw_misuse(
        {function.argument(index), " points to local memory; declare that in the kernel's body"});
  }
  if (parameter.kind == Parameter::Kind::buffer && !info.is_buffer) {
    throw_misuse({function.argument(index), " must be a buffer, not a value"});
  }
  if (parameter.kind == Parameter::Kind::value && info.is_buffer) {
    throw_misuse({function.argument(index), " must be a value, not a buffer"});
  }
  if (parameter.size && *parameter.size != info.size) {
    throw_misuse(
        {function.argument(index), " must have ", *parameter.size, " bytes, not ", info.size});
  }
}

BufferState& buffer_at(const Arguments& arguments, std::size_t index) {
  return *static_cast<BufferState*>(const_cast<void*>(arguments.addresses[index]));
}

// Throws if a pool may have given this buffer and a later argument the same storage.
void expect_separate_storage(const Function& function, const Arguments& arguments,
                             std::size_t index) {
  const BufferState& buffer = buffer_at(arguments, index);
  for (std::size_t later = index + 1; later < arguments.count; ++later) {
    if (arguments.infos[later].is_buffer && buffer.may_share_with(buffer_at(arguments, later))) {
      throw_misuse({function.argument(later), " and argument ", index,
                    " were declared never to be live together"});
    }
  }
}

// Checks the user's arguments. For each buffer, it replaces the address of the BufferState with the
// address of the native handle, which is what the driver takes.
void prepare_arguments(const Function& function, const QueueState& queue,
                       const Arguments& arguments) {
  const std::optional<std::vector<Parameter>>& parameters = function.parameters;
  const std::size_t given = arguments.count - 1;
  if (parameters && parameters->size() != given) {
    throw_misuse(
        {"kernel \"", function.name, "\" takes ", parameters->size(), " arguments, not ", given});
  }
  for (std::size_t index = 1; index < arguments.count; ++index) {
    const ArgumentInfo& info = arguments.infos[index];
    if (parameters) expect_match(function, index, (*parameters)[index - 1], info);
    if (!info.is_buffer) continue;
    BufferState& buffer = buffer_at(arguments, index);
    if (!buffer.is_usable_on(queue)) buffer.throw_not_usable_on(queue, function.argument(index));
    if (buffer.reservation) expect_separate_storage(function, arguments, index);
    if (buffer.with_storage().is_sub_buffer && !buffer.handle)
      throw_misaligned(buffer, function.argument(index), "for a kernel");
    arguments.addresses[index] = static_cast<const void*>(&buffer.with_storage().native);
  }
}

template <typename Sizes>
void set_grid_argument(const Arguments& arguments, const Sizes& sizes) {
  arguments.addresses[0] = &sizes;
  arguments.infos[0] = argument(sizes).info;
}

void fold_and_launch(KernelState& kernel, const QueueState& queue, const Shape& global,
                     const Shape& local, const Arguments& arguments) {
  const Function* function = &kernel.functions[queue.device_index];
  Grid grid = folded_grid(*function, queue.device(), global, local);
  if (global.count() == 0) return;
  if (!function->can_fold) {
    function = &kernel.program->foldable(kernel, queue.device_index);
    // OpenCL's second build may allow smaller groups.
    grid = folded_grid(*function, queue.device(), global, local);
  }
  set_grid_argument(arguments, grid);
  launch_folded(queue.driver(), queue.queue, *function, grid, arguments);
}

}  // namespace
}  // namespace detail

void Kernel::launch(const Queue& queue, const Shape& global, const Shape& local,
                    const detail::Arguments& arguments) const {
  const detail::QueueState& queue_state = *detail::state_of(queue);
  const detail::Function& function =
      state_->functions[state_->program->device_index_of(queue_state)];
  detail::prepare_arguments(function, queue_state, arguments);
  const std::optional<detail::Range> range =
      detail::fit_range(function, queue_state.device(), global, local);
  try {
    if (!range) {
      detail::fold_and_launch(*state_, queue_state, global, local, arguments);
    } else if (!function.is_portable) {
      queue_state.driver().launch(queue_state.queue, function, *range, arguments);
    } else if (function.can_fold) {
      const detail::Grid grid = detail::unfolded_grid(global, *range);
      detail::set_grid_argument(arguments, grid);
      queue_state.driver().launch(queue_state.queue, function, *range, arguments);
    } else {
      const auto size = [&](std::size_t axis) { return static_cast<std::uint32_t>(global[axis]); };
      const detail::PlainGrid grid{size(0), size(1), size(2), 0};
      detail::set_grid_argument(arguments, grid);
      queue_state.driver().launch(queue_state.queue, function, *range, arguments);
    }
  } catch (const Error& error) {
    detail::fail(error,
                 detail::join({"launch kernel \"", function.name, "\" on ", queue_state.device()}));
  }
}

std::size_t Kernel::max_group_size(const Device& device) const {
  return state_->functions[state_->program->device_index_of(device)].max_group_size;
}

Handle Kernel::native(const Device& device) const {
  return state_->functions[state_->program->device_index_of(device)].handle.get();
}

}  // namespace gpushim::compute
