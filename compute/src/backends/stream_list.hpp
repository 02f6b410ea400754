// The CUDA or HIP streams that may be using the layer's memory. There is one list for the process,
// because two Contexts of one device share its native context.
#pragma once

#include <list>
#include <mutex>
#include <vector>

#include "../driver.hpp"
#include "../failure.hpp"

namespace gpushim::compute::detail {

// The caller makes `context` current for is_busy() and wait().
template <typename Api>
class StreamList {
 public:
  struct Entry {
    Handle context;
    Handle stream;
    std::shared_ptr<std::atomic<bool>> has_work;  // See NativeQueue.
  };
  using Position = typename std::list<Entry>::iterator;

  // Never destroyed, because a static queue may outlive it.
  static StreamList& instance() {
    static auto* const list = new StreamList;
    return *list;
  }

  Position add(const Entry& entry) {
    const std::lock_guard<std::mutex> guard(lock_);
    return entries_.insert(entries_.end(), entry);
  }

  void remove(Position position) {
    const std::lock_guard<std::mutex> guard(lock_);
    entries_.erase(position);
  }

  // A stream that is capturing a graph counts as busy, because a query would end the capture.
  bool is_busy(Handle context) {
    bool found = false;
    for_each(context, [&](Handle stream) {
      found = found || Api::is_capturing(stream) || Api::query_stream(stream) == Api::not_ready;
    });
    return found;
  }

  // Waits for the work that is queued now. It waits through events, so as not to hold the lock.
  void wait(Handle context) {
    std::vector<Owned> events;
    for_each(context, [&](Handle stream) {
      if (Api::is_capturing(stream)) return;
      typename Api::Event event = nullptr;
      Api::check(Api::create_event(&event, 0), "create an event");
      events.emplace_back(event,
                          [](Handle held) { ignoring_failure([&] { Api::destroy_event(held); }); });
      Api::check(Api::record_event(event, stream), "record an event");
    });
    for (const Owned& event : events) {
      Api::check(Api::synchronize_event(Handle(event.get())), "wait for an event");
    }
  }

 private:
  // A wrapped stream that has none of our work is left alone: its owner may be done with it.
  template <typename Action>
  void for_each(Handle context, const Action& action) {
    const std::lock_guard<std::mutex> guard(lock_);
    for (const Entry& entry : entries_) {
      if (entry.context == context && (!entry.has_work || *entry.has_work)) action(entry.stream);
    }
  }

  std::mutex lock_;
  std::list<Entry> entries_;
};

}  // namespace gpushim::compute::detail
