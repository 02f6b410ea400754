#include "base/utf8.hpp"

#include <fmt/core.h>
#include <array>
#include <locale>

namespace gpushim::gen {
namespace {

using Utf8 = std::codecvt<char32_t, char8_t, std::mbstate_t>;

const Utf8& utf8() { return std::use_facet<Utf8>(std::locale::classic()); }

// Returns the length of the text's first character, or 0 if that is not valid UTF-8.
std::size_t first_character_length(std::string_view text) {
  const auto* begin = reinterpret_cast<const char8_t*>(text.data());
  const char8_t* end = begin;
  std::mbstate_t state{};
  char32_t character = 0;
  char32_t* written = nullptr;
  utf8().in(state, begin, begin + text.size(), end, &character, &character + 1, written);
  // Older versions of libstdc++ decode surrogates, which UTF-8 forbids.
  const bool is_surrogate = character >= 0xD800 && character <= 0xDFFF;
  return is_surrogate ? 0 : static_cast<std::size_t>(end - begin);
}

std::string encode(char32_t character) {
  std::array<char8_t, 4> bytes{};
  std::mbstate_t state{};
  const char32_t* read = nullptr;
  char8_t* end = nullptr;
  utf8().out(state, &character, &character + 1, read, bytes.data(), bytes.data() + bytes.size(),
             end);
  return {bytes.data(), end};
}

template <typename Replacer>
std::string replace_invalid_bytes(std::string_view text, const Replacer& replacement) {
  std::string result;
  while (!text.empty()) {
    if (const std::size_t length = first_character_length(text); length != 0) {
      result += text.substr(0, length);
      text.remove_prefix(length);
    } else {
      result += replacement(static_cast<unsigned char>(text.front()));
      text.remove_prefix(1);
    }
  }
  return result;
}

}  // namespace

// A Latin-1 byte has the value of its code point.
std::string as_utf8(std::string_view text) { return replace_invalid_bytes(text, encode); }

std::string as_utf8_source(std::string_view text) {
  return replace_invalid_bytes(text, [](unsigned byte) { return fmt::format("\\{:03o}", byte); });
}

}  // namespace gpushim::gen
