// Writing JSON strings. The tool builds with a compiler alone, so it has no library for this.
#pragma once

#include <string>

namespace gpushim::tool {

// Quoted, or null when empty. Bytes that are not UTF-8 become U+FFFD.
std::string json_text(const std::string& text);

}  // namespace gpushim::tool
