// Fills a buffer with a pattern of any size. The back ends repeat only 1, 2 or 4 bytes themselves.
#include <algorithm>

#include "failure.hpp"
#include "state.hpp"

namespace gpushim::compute {
namespace detail {
namespace {

// Returns the shortest start of the pattern that gives all of it when repeated.
std::string_view period_of(std::string_view pattern) {
  for (std::size_t size = 1;; ++size) {
    if (pattern.size() % size == 0 &&
        pattern.substr(size) == pattern.substr(0, pattern.size() - size))
      return pattern.substr(0, size);
  }
}

// Returns the widest of 4, 2 and 1 that divides both numbers.
std::size_t word_size(std::size_t offset, std::size_t size) {
  const std::size_t bits = offset | size;
  return bits % 4 == 0 ? 4 : bits % 2 == 0 ? 2 : 1;
}

void fill(BufferState& buffer, const NativeQueue& queue, std::string_view pattern) {
  Driver& driver = buffer.driver();
  const MemoryLocation start = buffer.own_location();
  // On CUDA and HIP the handle is an address. OpenCL's handles are aligned, and add nothing.
  const std::size_t word =
      word_size(std::uintptr_t{Handle(start.allocation.get())} + start.offset, pattern.size());
  if (word == pattern.size()) return driver.fill(queue, start, pattern, buffer.size);

  // A write of the first pattern would need the host's copy to live on, so fills make that too.
  for (std::size_t offset = 0; offset < pattern.size(); offset += word) {
    driver.fill(queue, start.plus(offset), pattern.substr(offset, word), word);
  }
  for (std::size_t done = pattern.size(); done < buffer.size;) {
    const std::size_t more = std::min(done, buffer.size - done);
    driver.copy(queue, start.plus(done), start, more);
    done += more;
  }
}

}  // namespace
}  // namespace detail

void Buffer::fill(const Queue& queue, const void* pattern, std::size_t pattern_size,
                  Blocking blocking) const {
  const detail::QueueState& queue_state = *detail::state_of(queue);
  if (!state_->is_usable_on(queue_state)) state_->throw_not_usable_on(queue_state, "the buffer");
  if (pattern == nullptr) detail::throw_misuse({"a fill has a null pointer for its pattern"});
  if (pattern_size == 0 || size() % pattern_size != 0) {
    detail::throw_misuse(
        {"a pattern of ", pattern_size, " bytes cannot fill a buffer of ", size(), " exactly"});
  }
  if (size() == 0) return;
  detail::fill(*state_, queue_state.queue,
               detail::period_of({static_cast<const char*>(pattern), pattern_size}));
  if (blocking == Blocking::yes) queue.finish();
}

}  // namespace gpushim::compute
