#include "failure.hpp"
#include "state.hpp"

namespace gpushim::compute {
namespace detail {
namespace {

std::shared_ptr<QueueState> queue_state(const Context& context, const NativeQueue& queue) {
  return std::make_shared<QueueState>(state_of(context), queue);
}

NativeQueue create_queue(const ContextState& context, const Device& device) {
  return context.driver->create_queue(context.device_index_of(device));
}

}  // namespace
}  // namespace detail

Queue::Queue(const Context& context) : Queue(context, context.devices().front()) {}

Queue::Queue(const Context& context, const Device& device)
    : Shared(
          detail::queue_state(context, detail::create_queue(*detail::state_of(context), device))) {}

Queue Queue::wrap(const Context& context, Handle native) {
  const std::optional<detail::NativeQueue> queue =
      detail::state_of(context)->driver->wrap_queue(native);
  if (!queue) detail::throw_misuse({"the queue to wrap belongs to another context or device"});
  return Queue(detail::queue_state(context, *queue));
}

Context Queue::context() const { return Context(state_->context); }

const Device& Queue::device() const { return state_->device(); }

Handle Queue::native() const { return state_->queue.native(); }

void Queue::finish() const { state_->driver().finish(state_->queue); }

Event Queue::record() const {
  const detail::DeviceObject& where = *state_;
  return Event(std::make_shared<detail::EventState>(
      detail::EventState{where, {where.device_index, where.driver().record(state_->queue)}}));
}

void Queue::wait(const Event& event) const {
  const detail::EventState& other = *detail::state_of(event);
  if (other.context != state_->context) {
    detail::throw_misuse({"the event belongs to another context than the queue"});
  }
  state_->driver().enqueue_wait(state_->queue, other.event);
}

void Event::wait() const { state_->driver().wait(state_->event); }

bool Event::done() const { return state_->driver().is_done(state_->event); }

double Event::seconds_since(const Event& start) const {
  if (start.state_->context != state_->context) {
    detail::throw_misuse({"cannot time from an event of another context"});
  }
  if (start.state_->device_index != state_->device_index) {
    detail::throw_misuse(
        {"cannot time from an event on ", start.state_->device(), " to one on ", state_->device()});
  }
  start.wait();
  wait();
  return state_->driver().seconds(start.state_->event, state_->event);
}

Handle Event::native() const { return state_->event.native(); }

}  // namespace gpushim::compute
