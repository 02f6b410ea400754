#include "base/text.hpp"

#include <fmt/format.h>
#include <fnmatch.h>
#include <cctype>

namespace gpushim::gen {
namespace {

bool is_word_letter(unsigned char letter) { return std::isalnum(letter) != 0 || letter == '_'; }

}  // namespace

bool matches_any(const Strings& globs, const std::string& text) {
  return std::ranges::any_of(
      globs, [&](const std::string& glob) { return fnmatch(glob.c_str(), text.c_str(), 0) == 0; });
}

bool is_identifier(std::string_view text) {
  return !text.empty() && std::isdigit(static_cast<unsigned char>(text.front())) == 0 &&
         std::ranges::all_of(text, is_word_letter);
}

bool is_c_name(std::string_view text) {
  return !text.empty() && std::isdigit(static_cast<unsigned char>(text.front())) == 0 &&
         std::ranges::all_of(text, [](unsigned char letter) {
           return is_word_letter(letter) || letter == '$' || letter >= 0x80;
         });
}

std::set<std::string> identifiers_in(std::string_view text) {
  std::set<std::string> found;
  while (!text.empty()) {
    const auto length =
        static_cast<std::size_t>(std::ranges::find_if_not(text, is_word_letter) - text.begin());
    if (is_identifier(text.substr(0, length))) found.emplace(text.substr(0, length));
    text.remove_prefix(std::max<std::size_t>(length, 1));
  }
  return found;
}

std::string join(const Strings& pieces, std::string_view separator) {
  return fmt::to_string(fmt::join(pieces, separator));
}

std::string upper(std::string text) {
  for (char& letter : text) {
    letter = static_cast<char>(std::toupper(static_cast<unsigned char>(letter)));
  }
  return text;
}

std::string lower(std::string text) {
  for (char& letter : text) {
    letter = static_cast<char>(std::tolower(static_cast<unsigned char>(letter)));
  }
  return text;
}

std::string replace_all(std::string text, std::string_view from, std::string_view to) {
  std::string replaced;
  std::size_t done = 0;
  for (auto at = text.find(from); at != std::string::npos; at = text.find(from, done)) {
    replaced.append(text, done, at - done).append(to);
    done = at + from.size();
  }
  if (done == 0) return text;
  replaced.append(text, done);
  return replaced;
}

std::string as_macro_name(std::string text) {
  std::ranges::replace_if(
      text, [](char letter) { return !is_identifier(std::string{'_', letter}); }, '_');
  return upper(std::move(text));
}

std::string literal_glob(std::string_view text) {
  std::string glob;
  for (const char letter : text) {
    if (contains(std::string_view("*?[\\"), letter)) glob += '\\';
    glob += letter;
  }
  return glob;
}

std::string escape(std::string_view text) {
  std::string escaped;
  for (const char letter : text) {
    const auto byte = static_cast<unsigned char>(letter);
    if (letter == '"' || letter == '\\' || letter == '?') {  // "??" could start a trigraph.
      escaped += {'\\', letter};
    } else if (byte < ' ' || byte > '~') {
      escaped += fmt::format("\\{:03o}", byte);
    } else {
      escaped += letter;
    }
  }
  return escaped;
}

}  // namespace gpushim::gen
