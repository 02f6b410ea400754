// The standard streams. Each function that prints throws if the text cannot be written.
#pragma once

#include <string>

namespace gpushim::tool {

void print(const std::string& text);

// Writes "gpushim: " and the text to stderr. It never throws.
void complain(const std::string& text);

// One API's row of a command's text. The details may have several lines.
void print_row(const std::string& name, const std::string& result, const std::string& details);

}  // namespace gpushim::tool
