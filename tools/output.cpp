#include "output.hpp"

#include <cerrno>
#include <cstdio>
#include <iomanip>
#include <sstream>
#include <system_error>

#include "os/os.hpp"

namespace gpushim::tool {

void print(const std::string& text) {
  if (!os::write(stdout, text))
    throw std::system_error(errno, std::generic_category(), "cannot write the output");
}

void complain(const std::string& text) { os::write(stderr, "gpushim: " + text); }

void print_row(const std::string& name, const std::string& result, const std::string& details) {
  constexpr int name_width = 13;
  constexpr int result_width = 20;
  std::ostringstream row;
  row << std::left << std::setw(name_width) << name << std::setw(result_width) << result;
  std::istringstream lines(details);
  int indent = 0;
  for (std::string line; std::getline(lines, line);) {
    if (line.empty()) continue;
    row << std::setw(indent) << "" << line << '\n';
    indent = name_width + result_width;
  }
  print(row.str());
}

}  // namespace gpushim::tool
