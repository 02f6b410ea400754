#include "buffer.hpp"

#include "failure.hpp"

namespace gpushim::compute {
namespace detail {
namespace {

void expect_inside(const BufferState& buffer, std::size_t offset, std::size_t size,
                   const char* subject) {
  if (offset > buffer.size || size > buffer.size - offset) {
    throw_misuse({subject, " of ", size, " bytes at offset ", offset,
                  " is out of the bounds of a buffer of ", buffer.size});
  }
}

void expect_transfer(const BufferState& buffer, const QueueState& queue, const void* host,
                     std::size_t size, std::size_t offset, const char* subject) {
  if (!buffer.is_usable_on(queue)) buffer.throw_not_usable_on(queue, "the buffer");
  expect_inside(buffer, offset, size, subject);
  if (host == nullptr && size != 0)
    throw_misuse({subject, " of ", size, " bytes has a null pointer"});
}

void expect_copy(const BufferState& to, const BufferState& from, const QueueState& queue) {
  // One of the two buffers may be on another device of the queue's context.
  const auto is_peer = [&](const BufferState& buffer, const BufferState& other) {
    return buffer.context == queue.context && !buffer.reservation && other.is_usable_on(queue);
  };
  if (!to.is_usable_on(queue) && !is_peer(to, from))
    to.throw_not_usable_on(queue, "the destination");
  if (!from.is_usable_on(queue) && !is_peer(from, to))
    from.throw_not_usable_on(queue, "the source");
  if (to.size != from.size) {
    throw_misuse({"cannot copy a buffer of ", from.size, " bytes to one of ", to.size});
  }
  if (to.may_share_with(from)) {
    throw_misuse({"the source and the destination were declared never to be live together"});
  }
}

}  // namespace

void expect_allocation(const Device& device, std::size_t size) {
  if (size > device.limits.allocation) {
    throw_misuse({"a buffer of ", size, " bytes is larger than the ", device.limits.allocation,
                  " that ", device, " allows"});
  }
}

Owned allocate(const QueueState& queue, std::size_t size) {
  expect_allocation(queue.device(), size);
  if (size == 0) return {};
  try {
    return queue.driver().allocate(queue.device_index, size);
  } catch (const Error& error) {
    fail(error, join({"allocate ", size, " bytes on ", queue.device()}));
  }
}

std::shared_ptr<BufferState> make_buffer(const DeviceObject& where, const Owned& memory,
                                         std::size_t size) {
  auto buffer = std::make_shared<BufferState>(where, size);
  buffer->set_storage({where.device_index, memory, 0}, memory);
  return buffer;
}

void throw_misaligned(const BufferState& buffer, const std::string& subject,
                      const std::string& reason) {
  throw_misuse({subject, " starts at byte ", buffer.location.offset, " of its memory, and ",
                buffer.device(), " needs a multiple of ", buffer.device().limits.alignment, " ",
                reason});
}

std::shared_ptr<void> allocate_pinned(const Context& context, std::size_t count,
                                      std::size_t element_size) {
  if (count == 0) return nullptr;
  const std::size_t size = bytes_of(Shape(count), element_size);
  try {
    return state_of(context)->driver->allocate_pinned(size);
  } catch (const Error& error) {
    fail(error, join({"allocate ", size, " bytes of pinned memory"}));
  }
}

void* const* BufferState::late_native_address() {
  const std::lock_guard<std::mutex> guard(late_lock_);
  if (!late_handle_) {
    late_handle_ = driver().region(location, size, true);
    late_native_ = late_handle_.get();
  }
  return late_handle_ ? &late_native_ : nullptr;
}

void BufferState::throw_not_usable_on(const QueueState& queue, const std::string& subject) const {
  if (context != queue.context)
    throw_misuse({subject, " belongs to another context than the queue"});
  if (device_index != queue.device_index) {
    throw_misuse({subject, " is on ", device(), ", and the queue is for ", queue.device()});
  }
  throw_misuse({subject, " is from the pool of another queue"});
}

}  // namespace detail

using detail::state_of;

Buffer::Buffer(const Queue& queue, std::size_t size)
    : Shared(
          detail::make_buffer(*state_of(queue), detail::allocate(*state_of(queue), size), size)) {}

Buffer Buffer::wrap(const Queue& queue, Handle native, std::size_t size) {
  if (size == 0) return {queue, 0};
  if (native == Handle()) detail::throw_misuse({"cannot wrap a null buffer of ", size, " bytes"});
  const detail::QueueState& queue_state = *state_of(queue);
  const detail::Owned memory =
      queue_state.driver().wrap_memory(queue_state.device_index, native, size);
  return Buffer(detail::make_buffer(queue_state, memory, size));
}

std::size_t Buffer::size() const { return state_->size; }

const Device& Buffer::device() const { return state_->device(); }

Handle Buffer::native() const {
  void* const* native = state_->with_storage().native_address();
  if (native == nullptr) {
    detail::throw_misaligned(*state_, "the region", "to give it a native handle");
  }
  return *native;
}

Buffer Buffer::region(std::size_t offset, std::size_t size) const {
  detail::expect_inside(*state_, offset, size, "a region");
  auto region = std::make_shared<detail::BufferState>(*state_, size);
  region->reservation = state_->reservation;
  const detail::MemoryLocation start = state_->with_storage().location.plus(offset);
  region->set_storage(start, size == 0 ? nullptr : state_->driver().region(start, size, false));
  return Buffer(region);
}

void Buffer::write(const Queue& queue, const void* data, std::size_t size, std::size_t offset,
                   Blocking blocking) const {
  detail::expect_transfer(*state_, *state_of(queue), data, size, offset, "a write");
  if (size == 0) return;
  state_->driver().write(state_of(queue)->queue, state_->own_location().plus(offset), data, size,
                         blocking);
}

void Buffer::read(const Queue& queue, void* data, std::size_t size, std::size_t offset,
                  Blocking blocking) const {
  detail::expect_transfer(*state_, *state_of(queue), data, size, offset, "a read");
  if (size == 0) return;
  state_->driver().read(state_of(queue)->queue, data, state_->own_location().plus(offset), size,
                        blocking);
}

void Buffer::copy_from(const Queue& queue, const Buffer& source, Blocking blocking) const {
  detail::expect_copy(*state_, *source.state_, *state_of(queue));
  if (size() == 0) return;
  detail::BufferState& to = state_->with_storage();
  detail::BufferState& from = source.state_->with_storage();
  if (to.overlaps(from)) detail::throw_misuse({"the source and the destination of a copy overlap"});
  const detail::NativeQueue& native = state_of(queue)->queue;
  if (to.handle && from.handle) {
    to.driver().copy(native, to.own_location(), from.own_location(), size());
  } else {
    to.driver().copy(native, to.location, from.location, size());
  }
  if (blocking == Blocking::yes) queue.finish();
}

}  // namespace gpushim::compute
