// The folders from which an API's headers are included, and each file's name among them.
#pragma once

#include <filesystem>

#include "base/text.hpp"

namespace gpushim::gen {

// Returns the folders of -I, -isystem, -iquote and -idirafter as absolute paths, in order.
std::vector<std::filesystem::path> folders_in(const Strings& arguments);

// Returns the arguments with those folders made absolute.
Strings with_absolute_folders(Strings arguments);

bool is_under(const std::filesystem::path& file, const std::filesystem::path& folder);

class IncludePath {
 public:
  // The path is the SDK's own folder, followed by those that the compiler's arguments name.
  IncludePath(const std::filesystem::path& first, const Strings& arguments);

  [[nodiscard]] const std::filesystem::path& first() const { return folders_.front(); }
  [[nodiscard]] bool has(const std::string& name) const;

  // Returns the file's path relative to the deepest folder that holds it. If none does, the result
  // starts with ../.
  [[nodiscard]] std::string name_of(const std::filesystem::path& file) const;

 private:
  std::vector<std::filesystem::path> folders_;
};

}  // namespace gpushim::gen
