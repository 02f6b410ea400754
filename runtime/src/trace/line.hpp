// A line of text in a buffer of fixed size. It is safe in a signal handler.
#pragma once

#include <cstddef>
#include <cstdint>
#include <cstring>
#include <string_view>

#include <gpushim/detail/traced_call.hpp>

namespace gpushim::detail::trace {

template <typename Number>
Number loaded(const void* bytes) {
  Number number;
  std::memcpy(static_cast<void*>(&number), bytes, sizeof(Number));
  return number;
}

inline std::int64_t number_in(const Value& value, const void* bytes) {
  const bool has_sign = value.form == Value::signed_number;
  switch (value.size) {
    case 1:
      return has_sign ? std::int64_t{loaded<std::int8_t>(bytes)} : loaded<std::uint8_t>(bytes);
    case 2:
      return has_sign ? std::int64_t{loaded<std::int16_t>(bytes)} : loaded<std::uint16_t>(bytes);
    case 4:
      return has_sign ? std::int64_t{loaded<std::int32_t>(bytes)} : loaded<std::uint32_t>(bytes);
    default:
      return value.size != 0 ? loaded<std::int64_t>(bytes) : 0;
  }
}

class Line {
 public:
  // The buffer may hold `size` bytes of text already.
  Line(char* buffer, std::size_t capacity, std::size_t size = 0)
      : buffer_(buffer), capacity_(capacity), size_(size) {}

  // What does not fit whole is dropped. Inline, so that a literal costs a few moves.
  void add(const char* text, std::size_t size) {
    if (size == 0 || size > capacity_ - size_) return;
    std::memcpy(buffer_ + size_, text, size);
    size_ += size;
  }
  void add(std::string_view text) { add(text.data(), text.size()); }
  void add_unsigned(std::uint64_t number);
  void add_microseconds(std::uint64_t nanoseconds, unsigned decimals);  // At most three.

  // The bytes are the caller's own copy. A string that they point to is read with care.
  void add_value(const Binding& binding, const Value& value, const void* bytes) {
    const bool is_a_number = value.form != Value::other && value.form != Value::real &&
                             value.form != Value::string && value.names == 0;
    is_a_number ? add_number(value, number_in(value, bytes)) : add_other(binding, value, bytes);
  }

  // Puts `text` in place of the bytes from `start` up to `end`, if it fits.
  void replace(std::size_t start, std::size_t end, const Line& text);

  [[nodiscard]] const char* data() const { return buffer_; }
  [[nodiscard]] std::size_t size() const { return size_; }

 private:
  void add_number(const Value& value, std::int64_t number);
  void add_other(const Binding& binding, const Value& value, const void* bytes);
  template <unsigned Base>
  void add_digits(std::uint64_t number);
  void add_address(std::uint64_t number);
  void add_string(const char* address);
  void add_real(double number);

  char* buffer_;
  std::size_t capacity_;
  std::size_t size_;
};

}  // namespace gpushim::detail::trace
