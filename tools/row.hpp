// Prints one API's row of a command's text output.
#pragma once

#include <iomanip>
#include <iostream>
#include <sstream>
#include <string>

namespace gpushim::tool {

inline void print_row(const std::string& name, const std::string& result,
                      const std::string& details) {
  constexpr int name_width = 13;
  constexpr int result_width = 20;
  std::cout << std::left << std::setw(name_width) << name << std::setw(result_width) << result;
  std::istringstream lines(details);
  int indent = 0;
  for (std::string line; std::getline(lines, line);) {
    if (line.empty()) continue;
    std::cout << std::setw(indent) << "" << line << '\n';
    indent = name_width + result_width;
  }
  std::cout.flush();
}

}  // namespace gpushim::tool
