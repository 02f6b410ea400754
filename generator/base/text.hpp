// Small operations on names and text.
#pragma once

#include <algorithm>
#include <set>
#include <string>
#include <string_view>
#include <vector>

namespace gpushim::gen {

using Strings = std::vector<std::string>;

template <typename Range, typename Value>
bool contains(const Range& range, const Value& value) {
  return std::find(range.begin(), range.end(), value) != range.end();
}

bool matches_any(const Strings& globs, const std::string& text);
bool is_identifier(std::string_view text);

// Unlike is_identifier, this accepts $ and non-ASCII letters, as compilers do.
bool is_c_name(std::string_view text);

std::set<std::string> identifiers_in(std::string_view text);

std::string join(const Strings& pieces, std::string_view separator);
std::string upper(std::string text);
std::string replace_all(std::string text, std::string_view from, std::string_view to);

std::string lower(std::string text);

// Returns "GL_GL_H" for "GL/gl.h".
std::string as_macro_name(std::string text);

// Returns a glob that matches only this text.
std::string literal_glob(std::string_view text);

// Escapes the text for use between the quotes of a C string.
std::string escape(std::string_view text);

}  // namespace gpushim::gen
