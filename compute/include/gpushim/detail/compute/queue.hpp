// Queues, and the events that order and time their work.
#ifndef GPUSHIM_DETAIL_COMPUTE_QUEUE_HPP
#define GPUSHIM_DETAIL_COMPUTE_QUEUE_HPP

#include "device.hpp"
#include "handle.hpp"

namespace gpushim::compute {

namespace detail {
struct EventState;
struct QueueState;
}  // namespace detail

// A point in a queue's work.
class Event : public detail::Shared<detail::EventState> {
 public:
  using Shared::Shared;

  void wait() const;
  [[nodiscard]] bool done() const;

  // Waits for both events, and returns the time between them on the device.
  [[nodiscard]] double seconds_since(const Event& start) const;

  // A CUevent, hipEvent_t or cl_event.
  [[nodiscard]] Handle native() const;
};

// Runs work on one device, in order. Destroying the last copy of a queue waits for its work, unless
// the queue came from wrap().
class Queue : public detail::Shared<detail::QueueState> {
 public:
  using Shared::Shared;

  // Creates a queue on the context's first device.
  explicit Queue(const Context& context);
  Queue(const Context& context, const Device& device);

  // Uses an existing queue. A CUstream or hipStream_t must outlive the Queue; a cl_command_queue is
  // retained.
  static Queue wrap(const Context& context, Handle native);

  [[nodiscard]] Context context() const;
  [[nodiscard]] const Device& device() const;
  [[nodiscard]] Handle native() const;

  void finish() const;
  [[nodiscard]] Event record() const;

  // Makes this queue's later work wait for the event. The host does not wait.
  void wait(const Event& event) const;
};

}  // namespace gpushim::compute

#endif
