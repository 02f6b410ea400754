#include "tokens.hpp"

#include <algorithm>
#include <string>

namespace gpushim::compute::detail {
namespace {

bool is_digit(char character) { return character >= '0' && character <= '9'; }

bool is_word_character(char character) {
  return is_digit(character) || character == '_' || (character >= 'a' && character <= 'z') ||
         (character >= 'A' && character <= 'Z');
}

bool is_line_end(char character) { return character == '\n' || character == '\r'; }

// Each of these functions returns the length of what `text` starts with, or 0 if that is not there.

std::size_t length_through(std::string_view text, std::string_view end, std::size_t from) {
  const std::size_t found = text.find(end, from);
  return found == std::string_view::npos ? text.size() : found + end.size();
}

std::size_t splice_length(std::string_view text) {
  if (text[0] != '\\') return 0;
  const std::size_t end = text.find_first_not_of(" \t", 1);
  if (end == std::string_view::npos || !is_line_end(text[end])) return 0;
  return end + (text.substr(end, 2) == "\r\n" ? 2 : 1);
}

// Stops after the quote, or before the end of the line. `quote` is 0 for a comment.
std::size_t length_in_line(std::string_view text, char quote) {
  std::size_t length = 1;
  while (length < text.size() && !is_line_end(text[length])) {
    if (text[length] == quote) return length + 1;
    const std::size_t escape = quote != 0 && text[length] == '\\' ? 2 : 1;
    length += std::max(escape, splice_length(text.substr(length)));
  }
  return std::min(length, text.size());
}

std::size_t blank_length(std::string_view text) {
  if (text.substr(0, 2) == "/*") return length_through(text, "*/", 2);
  if (text.substr(0, 2) == "//") return length_in_line(text, 0);
  return text[0] == ' ' || text[0] == '\t' || text[0] == '\f' ? 1 : splice_length(text);
}

std::size_t token_length(std::string_view text) {
  if (text[0] == '"' || text[0] == '\'') return length_in_line(text, text[0]);
  if (text.substr(0, 2) == "R\"") {
    const std::size_t open = std::min(text.find('('), text.size());
    return length_through(text, ')' + std::string(text.substr(2, open - 2)) + '"', open);
  }
  for (const std::string_view mark : {"##", "->", "..."}) {
    if (text.substr(0, mark.size()) == mark) return mark.size();
  }
  const auto continues = [is_number = is_digit(text[0])](char character) {
    return is_word_character(character) || (is_number && (character == '.' || character == '\''));
  };
  const auto length = std::find_if_not(text.begin(), text.end(), continues) - text.begin();
  return std::max<std::size_t>(1, static_cast<std::size_t>(length));
}

int nesting_change(std::string_view text) {
  if (text == "(" || text == "[" || text == "{") return 1;
  return text == ")" || text == "]" || text == "}" ? -1 : 0;
}

}  // namespace

bool Token::is_one_of(Spellings choices) const {
  return std::find(choices.begin(), choices.end(), text) != choices.end();
}

bool Token::is_identifier() const {
  return !text.empty() && !is_digit(text[0]) && is_word_character(text[0]);
}

Tokens::Tokens(std::string_view source) {
  bool is_in_directive = false;
  while (!source.empty()) {
    std::size_t length = blank_length(source);
    if (is_line_end(source[0])) {
      if (is_in_directive) tokens_.push_back({"\n", true});
      is_in_directive = false;
      length = 1;
    } else if (length == 0) {
      length = token_length(source);
      is_in_directive = is_in_directive || source[0] == '#';
      tokens_.push_back({source.substr(0, length), is_in_directive});
    }
    source.remove_prefix(length);
  }
}

bool Tokens::match(std::size_t start, Spellings expected) const {
  return std::all_of(expected.begin(), expected.end(),
                     [&](std::string_view text) { return (*this)[start++].text == text; });
}

bool Tokens::has_any(std::size_t start, std::size_t end, Spellings choices) const {
  for (std::size_t index = start; index < end; ++index) {
    if ((*this)[index].is_one_of(choices)) return true;
  }
  return false;
}

std::size_t Tokens::closing(std::size_t open) const {
  std::size_t end = end_of_item(open + 1);
  while ((*this)[end].text == ",") end = end_of_item(end + 1);
  return end;
}

std::size_t Tokens::end_of_item(std::size_t start) const {
  const bool starts_in_directive = (*this)[start - 1].is_in_directive;
  int depth = 0;
  for (std::size_t index = start; index < size(); ++index) {
    const Token& token = tokens_[index];
    // A macro's brackets close in that macro or not at all.
    if (starts_in_directive && token.text == "\n") break;
    if (token.is_in_directive && !starts_in_directive) continue;
    depth += nesting_change(token.text);
    if (depth < 0 || (depth == 0 && token.text == ",")) return index;
  }
  return size();
}

}  // namespace gpushim::compute::detail
