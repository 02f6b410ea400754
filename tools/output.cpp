#include "output.hpp"

#include <fcntl.h>
#include <unistd.h>
#include <cerrno>
#include <cstdio>
#include <iomanip>
#include <sstream>
#include <system_error>

namespace gpushim::tool {

void reserve_standard_streams() {
  for (const int stream : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) {
    // This takes the lowest free number. It is read-only, so that writing still fails.
    if (fcntl(stream, F_GETFD) < 0) open("/dev/null", O_RDONLY);
  }
}

void print(const std::string& text) {
  if (std::fwrite(text.data(), 1, text.size(), stdout) != text.size() || std::fflush(stdout) != 0)
    throw std::system_error(errno, std::generic_category(), "cannot write the output");
}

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
