#if defined(GPUSHIM_TRACING)
#include "line.hpp"

#include <array>
#include <cstdlib>

#include "../os/tracing.hpp"

namespace gpushim::detail::trace {
namespace {

constexpr std::size_t longest_string = 80;

// A positive number, rounded to the six significant digits of printf's %g.
struct Decimal {
  std::array<char, 6> digits;
  std::size_t count;  // Without the zeros at the end.
  int exponent;       // Of the first digit.
};

Decimal to_decimal(long double number) {
  Decimal decimal{{}, 6, 5};
  while (number >= 1'000'000) {
    number /= 10;
    ++decimal.exponent;
  }
  while (number < 100'000) {
    number *= 10;
    --decimal.exponent;
  }
  auto whole = static_cast<std::uint32_t>(number);
  const long double rest = number - whole;
  if (rest > 0.5L || (rest == 0.5L && whole % 2 == 1)) ++whole;
  if (whole == 1'000'000) {
    whole /= 10;
    ++decimal.exponent;
  }
  for (std::size_t index = decimal.digits.size(); index-- != 0; whole /= 10)
    decimal.digits[index] = static_cast<char>('0' + (whole % 10));
  while (decimal.digits[decimal.count - 1] == '0') --decimal.count;
  return decimal;
}

void add_with_point(Line& line, const Decimal& decimal, std::size_t before_point) {
  line.add(decimal.digits.data(), before_point);
  if (decimal.count <= before_point) return;
  line.add(".");
  line.add(decimal.digits.data() + before_point, decimal.count - before_point);
}

}  // namespace

// std::to_chars has tables that GCC exports as unique symbols, which keep a plugin from unloading.
template <unsigned Base>
void Line::add_digits(std::uint64_t number) {
  std::array<char, 20> digits;
  std::size_t start = digits.size();
  do {
    digits[--start] = "0123456789abcdef"[number % Base];
    number /= Base;
  } while (number != 0);
  add(&digits[start], digits.size() - start);
}

void Line::add_unsigned(std::uint64_t number) { add_digits<10>(number); }

void Line::add_address(std::uint64_t number) {
  add("0x");
  add_digits<16>(number);
}

void Line::replace(std::size_t start, std::size_t end, const Line& text) {
  const std::size_t size = size_ - (end - start) + text.size_;
  if (size > capacity_) return;
  std::memmove(buffer_ + start + text.size_, buffer_ + end, size_ - end);
  std::memcpy(buffer_ + start, text.buffer_, text.size_);
  size_ = size;
}

void Line::add_microseconds(std::uint64_t nanoseconds, unsigned decimals) {
  const auto digit = [](std::uint64_t number) { return static_cast<char>('0' + (number % 10)); };
  const std::uint64_t rest = nanoseconds % 1000;
  const std::array fraction{'.', digit(rest / 100), digit(rest / 10), digit(rest)};
  add_unsigned(nanoseconds / 1000);
  if (decimals != 0) add(fraction.data(), decimals + 1);
}

// The text is that of %g. printf itself takes kilobytes of stack, and follows the host's locale.
void Line::add_real(double number) {
  // The bits are tested, because the host may have made a comparison with a NaN trap.
  constexpr std::uint64_t sign = std::uint64_t{1} << 63U;
  constexpr std::uint64_t infinity = std::uint64_t{0x7FF} << 52U;
  const auto bits = loaded<std::uint64_t>(&number);
  const std::uint64_t magnitude = bits & ~sign;
  if (bits != magnitude) add("-");
  if (magnitude >= infinity) return add(magnitude == infinity ? "inf" : "nan");
  const auto positive = loaded<double>(&magnitude);
  if (positive == 0) return add("0");

  const Decimal decimal = to_decimal(positive);
  const auto places = static_cast<std::size_t>(std::abs(decimal.exponent));
  if (decimal.exponent < -4 || decimal.exponent > 5) {
    add_with_point(*this, decimal, 1);
    add(decimal.exponent < 0 ? "e-" : "e+");
    if (places < 10) add("0");
    add_unsigned(places);
  } else if (decimal.exponent < 0) {
    add("0.000", places + 1);
    add(decimal.digits.data(), decimal.count);
  } else {
    add_with_point(*this, decimal, places + 1);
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

GPUSHIM_DETAIL_TRACE_WITHOUT_CFI void Line::add_other(const Binding& binding, const Value& value,
                                                      const void* bytes) {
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
