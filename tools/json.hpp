// Writing JSON. The tool builds with a compiler alone, so it has no library for this.
#pragma once

#include <string>
#include <utility>
#include <vector>

namespace gpushim::tool {

// Quoted, or null when empty. Bytes that are not UTF-8 become U+FFFD.
std::string json_text(const std::string& text);

// Their values are JSON already.
std::string json_list(const std::vector<std::string>& values);
std::string json_object(const std::vector<std::pair<const char*, std::string>>& members);

// A command's whole output, with one object for each API.
std::string json_report(const std::vector<std::string>& objects);

}  // namespace gpushim::tool
