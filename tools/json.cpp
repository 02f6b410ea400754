#include "json.hpp"

#include <string_view>

namespace gpushim::tool {
namespace {

// The length of the well-formed UTF-8 sequence that the text starts with, or 0.
std::size_t sequence_length(std::string_view text) {
  const auto byte = [&](std::size_t index) { return static_cast<unsigned char>(text[index]); };
  const unsigned char first = byte(0);
  if (first < 0x80) return 1;
  if (first < 0xC2 || first > 0xF4) return 0;
  const std::size_t length = first < 0xE0 ? 2 : first < 0xF0 ? 3 : 4;
  if (text.size() < length) return 0;
  const unsigned lowest = first == 0xE0 ? 0xA0 : first == 0xF0 ? 0x90 : 0x80;
  const unsigned highest = first == 0xED ? 0x9F : first == 0xF4 ? 0x8F : 0xBF;
  if (byte(1) < lowest || byte(1) > highest) return 0;
  for (std::size_t index = 2; index < length; ++index) {
    if ((byte(index) & 0xC0) != 0x80) return 0;
  }
  return length;
}

std::string joined(const std::vector<std::string>& pieces, const char* separator) {
  std::string text;
  for (const std::string& piece : pieces) text.append(text.empty() ? "" : separator).append(piece);
  return text;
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
