// This process's arguments, streams and environment.
#ifndef _WIN32
#include <fcntl.h>
#include <unistd.h>
#include <cstdlib>
#include <cstring>

#include "../os.hpp"

// Not every system's headers declare it.
extern "C" char** environ;

namespace gpushim::tool::os {

Words arguments(int argc, char** argv) { return {argv + 1, argv + argc}; }

// A file that is opened later would take the number of a closed stream, and receive its text.
void prepare_standard_streams() {
  for (const int stream : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) {
    // This takes the lowest free number. It is read-only, so that writing still fails.
    if (fcntl(stream, F_GETFD) < 0) open("/dev/null", O_RDONLY);
  }
}

bool write(std::FILE* stream, const std::string& text) {
  return std::fwrite(text.data(), 1, text.size(), stream) == text.size() &&
         std::fflush(stream) == 0;
}

std::optional<std::string> variable(const std::string& name) {
  const char* value = std::getenv(name.c_str());
  if (value == nullptr) return std::nullopt;
  return value;
}

Words variable_names() {
  Words names;
  for (char** entry = environ; *entry != nullptr; ++entry)
    names.emplace_back(*entry, std::strcspn(*entry, "="));
  return names;
}

void set_variable(const std::string& name, const std::string& value) {
  setenv(name.c_str(), value.c_str(), 1);
}

void unset_variable(const std::string& name) { unsetenv(name.c_str()); }

}  // namespace gpushim::tool::os
#endif
