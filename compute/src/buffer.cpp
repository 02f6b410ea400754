#include "buffer.hpp"

#include "failure.hpp"

namespace gpushim::compute {
namespace detail {
namespace {

void expect_inside(const BufferState& buffer, std::size_t offset, std::size_t size,
                   const char* subject) {
  if (offset > buffer.size || size > buffer.size - offset) {
    misuse({subject, " of ", size, " bytes at offset ", offset,
            " is out of the bounds of a buffer of ", buffer.size});
  }
}

void expect_transfer(const BufferState& buffer, const QueueState& queue, const void* host,
                     std::size_t size, std::size_t offset, const char* subject) {
  if (!buffer.is_usable_on(queue)) buffer.refuse(queue, "the buffer");
  expect_inside(buffer, offset, size, subject);
  if (host == nullptr && size != 0) misuse({subject, " of ", size, " bytes has a null pointer"});
}

void expect_copy(const BufferState& to, const BufferState& from, const QueueState& queue) {
  // One of the two may be on another device.
  const auto is_peer = [&](const BufferState& buffer, const BufferState& other) {
    return buffer.context == queue.context && !buffer.lease && other.is_usable_on(queue);
  };
  if (!to.is_usable_on(queue) && !is_peer(to, from)) to.refuse(queue, "the destination");
  if (!from.is_usable_on(queue) && !is_peer(from, to)) from.refuse(queue, "the source");
  if (to.size != from.size) {
    misuse({"cannot copy a buffer of ", from.size, " bytes to one of ", to.size});
  }
  if (to.may_share_with(from)) {
    misuse({"the source and the destination were declared never to be live together"});
  }
}

}  // namespace

void expect_allocation(const Device& device, std::size_t size) {
  if (size > device.limits.allocation) {
    misuse({"a buffer of ", size, " bytes is larger than the ", device.limits.allocation, " that ",
            device, " allows"});
  }
}

Owned allocate(const Resident& home, std::size_t size) {
  expect_allocation(home.device(), size);
  if (size == 0) return {};
  try {
    return home.driver().allocate(home.seat, size);
  } catch (const Error& error) {
    fail(error, join({"allocate ", size, " bytes on ", home.device()}));
  }
}

std::shared_ptr<BufferState> own(const Resident& home, const Owned& memory, std::size_t size) {
  auto buffer = std::make_shared<BufferState>(home, size);
  buffer->settle({home.seat, memory, 0}, memory);
  return buffer;
}

void BufferState::refuse(const QueueState& queue, const std::string& subject) const {
  if (context != queue.context) misuse({subject, " belongs to another context than the queue"});
  if (seat != queue.seat) {
    misuse({subject, " is on ", device(), ", and the queue is for ", queue.device()});
  }
  misuse({subject, " is from the pool of another queue"});
}

}  // namespace detail

using detail::state_of;

Buffer::Buffer(const Queue& queue, std::size_t size)
    : Shared(detail::own(*state_of(queue), detail::allocate(*state_of(queue), size), size)) {}

Buffer Buffer::wrap(const Queue& queue, Handle native, std::size_t size) {
  if (size == 0) return {queue, 0};
  if (native == Handle()) detail::misuse({"cannot wrap a null buffer of ", size, " bytes"});
  const detail::Resident& home = *state_of(queue);
  return Buffer(detail::own(home, home.driver().wrap_memory(home.seat, native, size), size));
}

std::size_t Buffer::size() const { return state_->size; }

const Device& Buffer::device() const { return state_->device(); }

Handle Buffer::native() const { return state_->settled().native; }

Buffer Buffer::region(std::size_t offset, std::size_t size) const {
  detail::expect_inside(*state_, offset, size, "a region");
  const std::size_t alignment = device().limits.alignment;
  if (size != 0 && offset % alignment != 0) {
    detail::misuse({"a region at offset ", offset, " is misaligned: ", device(),
                    " needs a multiple of ", alignment});
  }
  const detail::Resident& home = *state_;
  auto region = std::make_shared<detail::BufferState>(home, size);
  region->lease = state_->lease;
  const detail::Place start = state_->settled().place.plus(offset);
  region->settle(start, size == 0 ? nullptr : home.driver().region(start, size));
  return Buffer(region);
}

void Buffer::write(const Queue& queue, const void* data, std::size_t size, std::size_t offset,
                   Blocking blocking) const {
  detail::expect_transfer(*state_, *state_of(queue), data, size, offset, "a write");
  if (size == 0) return;
  state_->driver().write(state_of(queue)->queue, state_->settled().place.plus(offset), data, size,
                         blocking);
}

void Buffer::read(const Queue& queue, void* data, std::size_t size, std::size_t offset,
                  Blocking blocking) const {
  detail::expect_transfer(*state_, *state_of(queue), data, size, offset, "a read");
  if (size == 0) return;
  state_->driver().read(state_of(queue)->queue, data, state_->settled().place.plus(offset), size,
                        blocking);
}

void Buffer::copy_from(const Queue& queue, const Buffer& source, Blocking blocking) const {
  detail::expect_copy(*state_, *source.state_, *state_of(queue));
  if (size() == 0) return;
  const detail::Place& to = state_->settled().place;
  const detail::Place& from = source.state_->settled().place;
  if (to.allocation == from.allocation && to.offset < from.offset + size() &&
      from.offset < to.offset + size()) {
    detail::misuse({"the source and the destination of a copy overlap"});
  }
  state_->driver().copy(state_of(queue)->queue, to, from, size());
  if (blocking == Blocking::yes) queue.finish();
}

}  // namespace gpushim::compute
