// Checks a launch's arguments, and makes it.
#include "failure.hpp"
#include "grid.hpp"
#include "range.hpp"
#include "state.hpp"

namespace gpushim::compute {
namespace detail {
namespace {

[[noreturn]] GPUSHIM_RARE void refuse_count(const Function& function, std::size_t wanted,
                                            std::size_t count) {
  misuse({"kernel \"", function.name, "\" takes ", wanted, " arguments, not ", count});
}

[[noreturn]] GPUSHIM_RARE void refuse_argument(const Function& function, std::size_t index,
                                               const char* reason) {
  misuse({function.argument(index), " ", reason});
}

[[noreturn]] GPUSHIM_RARE void refuse_size(const Function& function, std::size_t index,
                                           std::size_t wanted, std::size_t size) {
  misuse({function.argument(index), " must have ", wanted, " bytes, not ", size});
}

void expect_match(const Function& function, std::size_t index, const Parameter& parameter,
                  const ArgumentInfo& info) {
  switch (parameter.kind) {
    case Parameter::Kind::unknown:
      break;
    case Parameter::Kind::buffer:
      if (!info.is_buffer) refuse_argument(function, index, "must be a buffer, not a value");
      break;
    case Parameter::Kind::value:
      if (info.is_buffer) refuse_argument(function, index, "must be a value, not a buffer");
      break;
    case Parameter::Kind::local_memory:
      refuse_argument(function, index, "points to local memory; declare that in the kernel's body");
  }
  if (parameter.size && *parameter.size != info.size) {
    refuse_size(function, index, *parameter.size, info.size);
  }
}

BufferState& buffer_at(const void* address) {
  return *static_cast<BufferState*>(const_cast<void*>(address));
}

// For a buffer that is a pool's, or is in the wrong place.
GPUSHIM_RARE void admit(const Function& function, const QueueState& queue,
                        const Arguments& arguments, std::size_t index) {
  BufferState& buffer = buffer_at(arguments.addresses[index]);
  if (!buffer.is_usable_on(queue)) buffer.refuse(queue, function.argument(index));
  for (std::size_t later = index + 1; later < arguments.count; ++later) {
    if (arguments.infos[later].is_buffer &&
        buffer.may_share_with(buffer_at(arguments.addresses[later]))) {
      misuse({function.argument(later), " and argument ", index,
              " were declared never to be live together"});
    }
  }
  buffer.settled();
}

// Checks each, and puts the address of a buffer's handle in place of its state's.
void prepare(const Function& function, const QueueState& queue, const Arguments& arguments) {
  const auto [addresses, infos, end] = arguments;
  const Parameter* parameters = nullptr;
  if (function.parameters) {
    if (function.parameters->size() != end - 1) {
      refuse_count(function, function.parameters->size(), end - 1);
    }
    parameters = function.parameters->data();
  }
  for (std::size_t index = 1; index < end; ++index) {
    if (parameters != nullptr) expect_match(function, index, parameters[index - 1], infos[index]);
    if (!infos[index].is_buffer) continue;
    const BufferState& buffer = buffer_at(addresses[index]);
    if (&buffer.device() != &queue.device() || buffer.lease) {
      admit(function, queue, arguments, index);
    }
    addresses[index] = static_cast<const void*>(&buffer.native);
  }
}

template <typename Sizes>
void set_first(const Arguments& arguments, const Sizes& sizes) {
  arguments.addresses[0] = &sizes;
  arguments.infos[0] = argument(sizes).info;
}

GPUSHIM_RARE void fold_and_launch(KernelState& kernel, const QueueState& queue, const Shape& global,
                                  const Shape& local, const Arguments& arguments) {
  const Function* function = &kernel.functions[queue.seat];
  Grid grid = folded_grid(*function, queue.device(), global, local);
  if (global.count() == 0) return;
  if (!function->can_fold) {
    function = &kernel.program->foldable(kernel, queue.seat);
    // OpenCL's second build may allow smaller groups.
    grid = folded_grid(*function, queue.device(), global, local);
  }
  set_first(arguments, grid);
  launch_folded(queue.driver(), queue.queue, *function, grid, arguments);
}

[[noreturn]] GPUSHIM_RARE void fail_to_launch(const Error& error, const Function& function,
                                              const Device& device) {
  fail(error, join({"launch kernel \"", function.name, "\" on ", device}));
}

}  // namespace
}  // namespace detail

void Kernel::launch(const Queue& queue, const Shape& global, const Shape& local,
                    const detail::Arguments& arguments) const {
  const detail::QueueState& home = *detail::state_of(queue);
  const detail::Function& function = state_->functions[state_->program->seat_of(home)];
  detail::prepare(function, home, arguments);
  detail::Range range;
  try {
    if (!detail::fit(range, function, home.device(), global, local)) {
      detail::fold_and_launch(*state_, home, global, local, arguments);
    } else if (!function.is_portable) {
      home.driver().launch(home.queue, function, range, arguments);
    } else if (function.can_fold) {
      const detail::Grid grid = detail::unfolded_grid(global, range);
      detail::set_first(arguments, grid);
      home.driver().launch(home.queue, function, range, arguments);
    } else {
      const auto size = [&](std::size_t axis) { return static_cast<std::uint32_t>(global[axis]); };
      const detail::PlainGrid grid{size(0), size(1), size(2), 0};
      detail::set_first(arguments, grid);
      home.driver().launch(home.queue, function, range, arguments);
    }
  } catch (const Error& error) {
    detail::fail_to_launch(error, function, home.device());
  }
}

std::size_t Kernel::max_group_size(const Device& device) const {
  return state_->functions[state_->program->seat_of(device)].max_group_size;
}

Handle Kernel::native(const Device& device) const {
  return state_->functions[state_->program->seat_of(device)].handle.get();
}

}  // namespace gpushim::compute
