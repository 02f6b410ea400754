// Small operations on C strings.
#pragma once

#include <cstring>

#include "vector.hpp"

namespace gpushim::detail {

inline bool equal(const char* first, const char* second) { return std::strcmp(first, second) == 0; }

// What follows the prefix in the text, or null if the text does not start with it.
const char* after_prefix(const char* text, const char* prefix);

inline bool starts_with(const char* text, const char* prefix) {
  return after_prefix(text, prefix) != nullptr;
}

bool contains(const Strings& strings, const char* text);

// The pieces between the separators, without the empty ones. A null text has none.
Strings split(Arena& arena, const char* text, const char* separators);

const char* join(Arena& arena, const Strings& pieces, char separator);

// The text, with the replacement in the place of its first mark if it has one.
const char* replace_mark(Arena& arena, const char* text, char mark, const char* replacement);

// These two know only ASCII. tolower and strcasecmp follow the host's locale, where the small form
// of I may not be i.
inline char ascii_lower(char letter) {
  return letter >= 'A' && letter <= 'Z' ? static_cast<char>(letter - 'A' + 'a') : letter;
}
bool equal_ignoring_case(const char* first, const char* second);

}  // namespace gpushim::detail
