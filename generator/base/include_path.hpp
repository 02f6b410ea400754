// The folders from which an API's headers are included, and each file's name among them.
#pragma once

#include <filesystem>

#include "base/text.hpp"

namespace gpushim::gen {

// Absolute, and in the order given: those of -I, -isystem, -iquote and -idirafter.
std::vector<std::filesystem::path> folders_in(const Strings& arguments);

// The arguments, with those folders made absolute.
Strings with_absolute_folders(Strings arguments);

bool is_under(const std::filesystem::path& file, const std::filesystem::path& folder);

class IncludePath {
 public:
  // The SDK's own folder, then those that the compiler's arguments name.
  IncludePath(const std::filesystem::path& first, const Strings& arguments);

  [[nodiscard]] const std::filesystem::path& first() const { return folders_.front(); }
  [[nodiscard]] bool has(const std::string& name) const;

  // Relative to the deepest folder that holds it; starts with ../ if none does.
  [[nodiscard]] std::string name_of(const std::filesystem::path& file) const;

 private:
  std::vector<std::filesystem::path> folders_;
};

}  // namespace gpushim::gen
