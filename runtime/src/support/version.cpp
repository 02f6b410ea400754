#include "version.hpp"

#include <cstdlib>

#include "text.hpp"

namespace gpushim::detail {
namespace {

constexpr const char* decimal_digits = "0123456789";

// strverscmp would do, but Windows and macOS lack it.
int compare_with_numbers(const char* first, const char* second) {
  for (;; ++first, ++second) {
    const std::size_t first_digits = std::strspn(first, decimal_digits);
    const std::size_t second_digits = std::strspn(second, decimal_digits);
    if (first_digits != second_digits) return first_digits < second_digits ? -1 : 1;
    if (*first != *second || *first == '\0') return *first - *second;
  }
}

// 0 if there is none, or it is too long for an int. Newer glibc headers redirect strtol to a symbol
// that older systems lack, and std::from_chars exports a table that keeps a plugin from unloading.
int leading_number(const char* text) {
  constexpr std::size_t most_digits = 9;
  const std::size_t length = std::strspn(text, decimal_digits);
  if (length > most_digits) return 0;
  int number = 0;
  for (const char digit : Span<char>{text, text + length}) number = (10 * number) + (digit - '0');
  return number;
}

}  // namespace

gpushim_version_number parse_version(const char* text) {
  const char* dot = text + std::strspn(text, decimal_digits);
  return {leading_number(text), *dot == '.' ? leading_number(dot + 1) : 0};
}

bool is_release_of(const char* version, const char* major) {
  const char* rest = after_prefix(version, major);
  return rest != nullptr && (*rest == '\0' || *rest == '.');
}

void sort_highest_first(Strings& names) {
  if (names.empty()) return;
  std::qsort(static_cast<void*>(names.begin()), names.size(), sizeof(const char*),
             [](const void* first, const void* second) {
               return compare_with_numbers(*static_cast<const char* const*>(second),
                                           *static_cast<const char* const*>(first));
             });
}

}  // namespace gpushim::detail
