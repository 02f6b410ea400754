#if defined(GPUSHIM_TRACING)
#include "line.hpp"

#include <array>
#include <cstdio>

#include "../text.hpp"
#include "system.hpp"

namespace gpushim::detail::trace {
namespace {

constexpr std::size_t longest_string = 80;

template <typename Number>
Number loaded(const void* bytes) {
  Number number;
  std::memcpy(static_cast<void*>(&number), bytes, sizeof(Number));
  return number;
}

}  // namespace

std::int64_t number_in(Value value, const void* bytes) {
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

void Line::add_unsigned(std::uint64_t number, unsigned base) {
  std::array<char, 20> digits;
  std::size_t start = digits.size();
  do {
    digits[--start] = "0123456789abcdef"[base == 16 ? number % 16 : number % 10];
    number = base == 16 ? number / 16 : number / 10;
  } while (number != 0);
  add(digits.data() + start, digits.size() - start);
}

void Line::add_fixed(std::uint64_t number, unsigned decimals) {
  std::array<char, 20> fraction{'.'};
  for (unsigned place = decimals; place != 0; --place, number /= 10)
    fraction[place] = static_cast<char>('0' + (number % 10));
  add_unsigned(number);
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
  if (readable == 0) {
    add("0x");
    return add_unsigned(reinterpret_cast<std::uintptr_t>(address), 16);
  }
  add("\"");
  std::size_t length = 0;
  for (; length < readable && length < longest_string && text[length] != '\0'; ++length) {
    const auto byte = static_cast<unsigned char>(text[length]);
    if (byte == '\n' || byte == '\t') {
      add(byte == '\n' ? "\\n" : "\\t");
    } else if (byte < ' ' || byte > '~') {
      add(byte < 16 ? "\\x0" : "\\x");
      add_unsigned(byte, 16);
    } else {
      if (byte == '"' || byte == '\\') add("\\");
      add(&text[length], 1);
    }
  }
  add(length < readable && text[length] == '\0' ? "\"" : "\"...");
}

void Line::add_value(const Binding& binding, Value value, const void* bytes) {
  if (value.form == Value::other) return add("{...}");
  if (value.form == Value::real)
    return add_real(value.size == sizeof(float) ? loaded<float>(bytes) : loaded<double>(bytes));
  const std::int64_t number = number_in(value, bytes);
  const bool is_pointer = value.form == Value::address || value.form == Value::string;
  if (is_pointer && number == 0) return add("NULL");
  if (value.form == Value::string) return add_string(loaded<const char*>(bytes));
  if (value.names != 0) {
    const char* name = name_of(*binding.names_at(value.names - 1U), number);
    if (after(name, "unknown ") == nullptr) return add(name);
  }
  const auto bits = static_cast<std::uint64_t>(number);
  if (number != 0 && (is_pointer || value.form == Value::hexadecimal)) {
    add("0x");
    return add_unsigned(bits, 16);
  }
  const bool is_negative = value.form == Value::signed_number && number < 0;
  if (is_negative) add("-");
  add_unsigned(is_negative ? 0 - bits : bits);
}

}  // namespace gpushim::detail::trace
#endif
