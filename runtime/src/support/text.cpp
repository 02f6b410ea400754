#include "text.hpp"

namespace gpushim::detail {

const char* next_packed(const char* entry) noexcept { return entry + std::strlen(entry) + 1; }

const char* after_prefix(const char* text, const char* prefix) {
  const std::size_t length = std::strlen(prefix);
  return std::strncmp(text, prefix, length) == 0 ? text + length : nullptr;
}

bool contains(const Strings& strings, const char* text) {
  for (const char* entry : strings) {
    if (equal(entry, text)) return true;
  }
  return false;
}

Strings split(Arena& arena, const char* text, const char* separators) {
  Strings pieces(arena);
  while (text != nullptr && *(text += std::strspn(text, separators)) != '\0') {
    const std::size_t length = std::strcspn(text, separators);
    pieces.add(arena.copy(text, length));
    text += length;
  }
  return pieces;
}

const char* join(Arena& arena, const Strings& pieces, char separator) {
  std::size_t size = 1;
  for (const char* piece : pieces) size += std::strlen(piece) + 1;
  char* text = arena.allocate<char>(size);
  if (text == nullptr) return "";
  char* end = text;
  for (const char* const& piece : pieces) {
    if (&piece != pieces.begin()) *end++ = separator;
    const std::size_t length = std::strlen(piece);
    std::memcpy(end, piece, length + 1);
    end += length;
  }
  return text;
}

const char* replace_mark(Arena& arena, const char* text, char mark, const char* replacement) {
  const char* place = std::strchr(text, mark);
  if (place == nullptr) return text;
  return arena.format("%.*s%s%s", static_cast<int>(place - text), text, replacement, place + 1);
}

bool equal_ignoring_case(const char* first, const char* second) {
  for (; ascii_lower(*first) == ascii_lower(*second); ++first, ++second) {
    if (*first == '\0') return true;
  }
  return false;
}

}  // namespace gpushim::detail
