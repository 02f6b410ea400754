// Checks a launch's arguments, and makes it.
#include "failure.hpp"
#include "grid.hpp"
#include "state.hpp"

namespace gpushim::compute {
namespace detail {
namespace {

void expect_parameter(const Function& function, std::size_t index, const Parameter& parameter,
                      const Argument& argument) {
  const bool is_buffer = argument.buffer != nullptr;
  using Kind = Parameter::Kind;
  if (parameter.kind == Kind::local_memory) {
    misuse(
        {function.argument(index), " points to local memory; declare that in the kernel's body"});
  }
  if (parameter.kind == (is_buffer ? Kind::value : Kind::buffer)) {
    misuse({function.argument(index),
            is_buffer ? " must be a value, not a buffer" : " must be a buffer, not a value"});
  }
  if (parameter.size != 0 && parameter.size != argument.size) {
    misuse(
        {function.argument(index), " must have ", parameter.size, " bytes, not ", argument.size});
  }
}

void expect_live_together(const Function& function, const Argument* arguments, std::size_t index) {
  for (std::size_t other = 0; other < index; ++other) {
    const BufferState* buffer = arguments[other].buffer;
    if (buffer != nullptr && buffer->may_share_with(*arguments[index].buffer)) {
      misuse({function.argument(index), " and argument ", other + 1,
              " were declared never to be live together"});
    }
  }
}

void prepare(const Function& function, const QueueState& queue, Argument* arguments, void** values,
             std::size_t count) {
  if (function.parameters && function.parameters->size() != count) {
    misuse({"kernel \"", function.name, "\" takes ", function.parameters->size(),
            " arguments, not ", count});
  }
  for (std::size_t index = 0; index < count; ++index) {
    Argument& argument = arguments[index];
    if (function.parameters)
      expect_parameter(function, index, (*function.parameters)[index], argument);
    if (BufferState* buffer = argument.buffer) {
      if (!buffer->is_usable_on(queue)) buffer->refuse(queue, function.argument(index));
      if (buffer->lease) expect_live_together(function, arguments, index);
      argument.value = static_cast<const void*>(&buffer->settled().native);
    }
    values[index] = const_cast<void*>(argument.value);
  }
}

}  // namespace
}  // namespace detail

void Kernel::launch(const Queue& queue, const Shape& global, const Shape& local,
                    detail::Argument* arguments, void** values, std::size_t count) const {
  const detail::QueueState& home = *detail::state_of(queue);
  const detail::Function& function = state_->functions[state_->program->seat_of(home)];
  detail::Plan plan = detail::plan_launch(function, home.device(), global, local);
  detail::prepare(function, home, arguments + 1, values + 1, count - 1);
  if (global.count() == 0) return;
  values[0] = &plan.grid;
  arguments[0] = {&plan.grid, sizeof plan.grid, nullptr};
  const std::size_t start = function.is_portable ? 0 : 1;
  const detail::Arguments all{arguments + start, values + start, count - start};
  try {
    if (plan.grid.is_folded == 0 && function.can_fold) {
      home.driver().launch(home.queue, function, plan.range, all);
    } else if (plan.grid.is_folded == 0) {
      const auto size = [&](std::size_t axis) {
        return static_cast<std::uint32_t>(plan.grid.size[axis]);
      };
      detail::PlainGrid plain{size(0), size(1), size(2), 0};
      values[0] = &plain;
      arguments[0] = {&plain, sizeof plain, nullptr};
      home.driver().launch(home.queue, function, plan.range, all);
    } else {
      // OpenCL's second build may allow smaller groups.
      const detail::Function& foldable =
          function.can_fold ? function : state_->program->foldable(*state_, home.seat);
      plan = detail::plan_launch(foldable, home.device(), global, local);
      plan.grid.is_folded = 1;
      detail::launch_folded(home.driver(), home.queue, foldable, plan.grid, all);
    }
  } catch (const Error& error) {
    detail::fail(error, detail::join({"launch kernel \"", function.name, "\" on ", home.device()}));
  }
}

std::size_t Kernel::max_group_size(const Device& device) const {
  return state_->functions[state_->program->seat_of(device)].max_group_size;
}

Handle Kernel::native(const Device& device) const {
  return state_->functions[state_->program->seat_of(device)].handle.get();
}

}  // namespace gpushim::compute
