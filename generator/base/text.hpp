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
std::set<std::string> identifiers_in(std::string_view text);

std::string join(const Strings& pieces, std::string_view separator);
std::string upper(std::string text);
std::string replace_all(std::string text, std::string_view from, std::string_view to);

// The text as it must stand between the quotes of a C string.
std::string escape(std::string_view text);

}  // namespace gpushim::gen
