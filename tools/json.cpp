#include "json.hpp"

#include <locale>
#include <string_view>

#include "messages.hpp"

namespace gpushim::tool {
namespace {

// Returns the length of the text's first character, or 0 if that is not valid UTF-8.
std::size_t sequence_length(std::string_view text) {
  using Utf8 = std::codecvt<char32_t, char, std::mbstate_t>;
  const char* const begin = text.data();
  const char* end = begin;
  std::mbstate_t state{};
  char32_t character = 0;
  char32_t* written = nullptr;
  std::use_facet<Utf8>(std::locale::classic())
      .in(state, begin, begin + text.size(), end, &character, &character + 1, written);
  // Older versions of libstdc++ decode surrogates, which UTF-8 forbids.
  const bool is_surrogate = character >= 0xD800 && character <= 0xDFFF;
  return is_surrogate ? 0 : static_cast<std::size_t>(end - begin);
}

}  // namespace

std::string json_list(const std::vector<std::string>& values) {
  return "[" + joined(values, ", ") + "]";
}

std::string json_object(const std::vector<std::pair<const char*, std::string>>& members) {
  std::vector<std::string> pieces;
  pieces.reserve(members.size());
  for (const auto& [key, value] : members) pieces.push_back(json_text(key) + ": " + value);
  return "{" + joined(pieces, ", ") + "}";
}

std::string json_report(const std::vector<std::string>& objects) {
  return "{\"format\": 1, \"apis\": [\n  " + joined(objects, ",\n  ") + "\n]}\n";
}

std::string json_text(const std::string& text) {
  if (text.empty()) return "null";
  std::string quoted = "\"";
  for (std::string_view rest = text; !rest.empty();) {
    const std::size_t length = sequence_length(rest);
    const char first = rest.front();
    if (length == 0) {
      quoted += "\\ufffd";
    } else if (first == '"' || first == '\\') {
      quoted += {'\\', first};
    } else if (first == '\n') {
      quoted += "\\n";
    } else if (length == 1 && first < ' ') {
      quoted += {'\\', 'u', '0', '0', "01"[first / 16], "0123456789abcdef"[first % 16]};
    } else {
      quoted += rest.substr(0, length);
    }
    rest.remove_prefix(length == 0 ? 1 : length);
  }
  return quoted + '"';
}

}  // namespace gpushim::tool
