// Child processes, and a folder for their files.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace gpushim::test {

namespace fs = std::filesystem;
using Words = std::vector<std::string>;

Words operator+(Words first, const Words& second);
Words lines_of(const std::string& text);
Words words_of(const std::string& text);

struct Result {
  int status = 0;  // If a signal ended the process, 128 plus the signal's number.
  std::string out;
  std::string err;
};

// The child sees the given NAME=value settings, and none of the variables that steer a search.
Result run(const Words& command, const Words& environment = {}, const fs::path& folder = ".");

// Runs the command and returns its standard output. If it fails, the test fails and shows the
// output.
std::string succeed(const Words& command, const Words& environment = {});

class Scratch {
 public:
  Scratch();
  Scratch(const Scratch&) = delete;
  Scratch& operator=(const Scratch&) = delete;
  ~Scratch();

  [[nodiscard]] const fs::path& path() const { return path_; }
  [[nodiscard]] std::string operator/(const fs::path& name) const { return path_ / name; }

  // Creates any missing parent folders, and returns the file's path.
  std::string write(const fs::path& name, const std::string& text);

 private:
  fs::path path_;
};

std::string read(const fs::path& file);

}  // namespace gpushim::test
