// Turns bytes of an unknown encoding into UTF-8. Both functions leave valid UTF-8 as it is.
#pragma once

#include <string>
#include <string_view>

namespace gpushim::gen {

// Reads each byte that is not part of a UTF-8 character as Latin-1.
std::string as_utf8(std::string_view text);

// Writes each such byte as an octal escape, so that a C string keeps its bytes.
std::string as_utf8_source(std::string_view text);

}  // namespace gpushim::gen
