// Standard output. Each function that prints throws if the text cannot be written.
#pragma once

#include <string>

namespace gpushim::tool {

// A file that is opened later would take the number of a closed stream, and receive its text.
void reserve_standard_streams();

void print(const std::string& text);

// One API's row of a command's text. The details may have several lines.
void print_row(const std::string& name, const std::string& result, const std::string& details);

}  // namespace gpushim::tool
