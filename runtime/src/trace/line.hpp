// A line of text in a buffer of fixed size. It is safe in a signal handler.
#pragma once

#include <cstddef>
#include <cstdint>
#include <cstring>

#include <gpushim/detail/trace.hpp>

namespace gpushim::detail::trace {

class Line {
 public:
  Line(char* buffer, std::size_t capacity) : buffer_(buffer), capacity_(capacity) {}

  // What does not fit whole is dropped. Inline, so that a literal costs a few moves.
  void add(const char* text, std::size_t size) {
    if (size == 0 || size > capacity_ - size_) return;
    std::memcpy(buffer_ + size_, text, size);
    size_ += size;
  }
  void add(const char* text) { add(text, std::strlen(text)); }
  void add_unsigned(std::uint64_t number, unsigned base = 10);

  // With this many decimals of a number that counts in those.
  void add_fixed(std::uint64_t number, unsigned decimals);

  // The bytes are the caller's own copy. A string that they point to is read with care.
  void add_value(const Binding& binding, Value value, const void* bytes);

  [[nodiscard]] const char* data() const { return buffer_; }
  [[nodiscard]] std::size_t size() const { return size_; }

 private:
  void add_string(const char* address);
  void add_real(double number);

  char* buffer_;
  std::size_t capacity_;
  std::size_t size_ = 0;
};

std::int64_t number_in(Value value, const void* bytes);

}  // namespace gpushim::detail::trace
