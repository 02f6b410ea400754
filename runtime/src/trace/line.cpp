#if defined(GPUSHIM_TRACING)
#include "line.hpp"

#include <array>
#include <cstdio>

#include "../os/tracing.hpp"

namespace gpushim::detail::trace {
namespace {

constexpr std::size_t longest_string = 80;

}  // namespace

void Line::add_digits(std::uint64_t number) {
  keep(std::to_chars(buffer_ + size_, buffer_ + capacity_, number));
}

void Line::add_address(std::uint64_t number) {
  add("0x");
  keep(std::to_chars(buffer_ + size_, buffer_ + capacity_, number, 16));
}

void Line::add_microseconds(std::uint64_t nanoseconds, unsigned decimals) {
  const auto digit = [](std::uint64_t number) { return static_cast<char>('0' + (number % 10)); };
  const std::uint64_t rest = nanoseconds % 1000;
  const std::array fraction{'.', digit(rest / 100), digit(rest / 10), digit(rest)};
  add_unsigned(nanoseconds / 1000);
  if (decimals != 0) add(fraction.data(), decimals + 1);
}

void Line::add_real(double number) {
  std::array<char, 32> text{};
  const int length = std::snprintf(text.data(), text.size(), "%g", number);
  // The host's locale may have a comma for the point.
  for (int index = 0; index < length; ++index) {
    const char& letter = text[static_cast<std::size_t>(index)];
    add(letter == ',' ? "." : &letter, 1);
  }
}

void Line::add_string(const char* address) {
  std::array<char, longest_string + 1> text;
  const std::size_t readable = read_with_care(text.data(), address, text.size());
  if (readable == 0) return add_address(reinterpret_cast<std::uintptr_t>(address));
  add("\"");
  std::size_t length = 0;
  for (; length < readable && length < longest_string && text[length] != '\0'; ++length) {
    const auto byte = static_cast<unsigned char>(text[length]);
    if (byte == '\n' || byte == '\t') {
      add(byte == '\n' ? "\\n" : "\\t");
    } else if (byte < ' ' || byte > '~') {
      const char* digits = "0123456789abcdef";
      const std::array escape{'\\', 'x', digits[byte / 16], digits[byte % 16]};
      add(escape.data(), escape.size());
    } else {
      if (byte == '"' || byte == '\\') add("\\");
      add(&text[length], 1);
    }
  }
  add(length < readable && text[length] == '\0' ? "\"" : "\"...");
}

void Line::add_number(const Value& value, std::int64_t number) {
  const auto bits = static_cast<std::uint64_t>(number);
  if (value.form == Value::address || value.form == Value::hexadecimal) {
    if (number != 0) return add_address(bits);
    return value.form == Value::address ? add("NULL") : add("0");
  }
  const bool is_negative = value.form == Value::signed_number && number < 0;
  if (is_negative) add("-");
  add_unsigned(is_negative ? 0 - bits : bits);
}

void Line::add_other(const Binding& binding, const Value& value, const void* bytes) {
  if (value.form == Value::other) return add("{...}");
  if (value.form == Value::real)
    return add_real(value.size == sizeof(float) ? loaded<float>(bytes) : loaded<double>(bytes));
  const std::int64_t number = number_in(value, bytes);
  if (value.form == Value::string)
    return number == 0 ? add("NULL") : add_string(loaded<const char*>(bytes));
  const char* name = find_name(*binding.names_at(value.names - 1U), number);
  name != nullptr ? add(name) : add_number(value, number);
}

}  // namespace gpushim::detail::trace
#endif
