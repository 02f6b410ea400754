// None of the compilers reports which files it read. This finds every file that an #include could
// refer to, even if the #include is in a comment or a false condition.
#pragma once

#include <set>
#include <string>
#include <vector>

#include "../driver.hpp"
#include "../environment.hpp"

namespace gpushim::compute::detail {

// Environment variables that give the compilers more flags, and more folders to search.
inline constexpr std::array flag_variables{"HIPRTC_COMPILE_OPTIONS_APPEND",
                                           "HIPRTC_LINK_OPTIONS_APPEND", "AMD_OCL_BUILD_OPTIONS",
                                           "AMD_OCL_BUILD_OPTIONS_APPEND"};
inline constexpr std::array folder_variables{"CPATH", "C_INCLUDE_PATH", "CPLUS_INCLUDE_PATH"};

struct IncludedFile {
  std::string name;  // As the #include has it.
  fs::path found_as;
  fs::path file;
  std::optional<std::string> text;  // Unset if the file was found before.
  bool is_from_toolkit = false;
};

class IncludeFinder {
 public:
  // `toolkit_folders` are those that the compiler's own SDK installed.
  IncludeFinder(const std::vector<std::string>& flags, std::vector<fs::path> toolkit_folders);

  // Returns the files that the text can reach, directly or not.
  std::vector<IncludedFile> files_of(const std::string& text);

  // False if the compiler may read a file that cannot be known beforehand.
  [[nodiscard]] bool is_complete() const { return is_complete_ && !has_unknown_flag_; }

  // False if such a file may be source text. A flag such as -Xptxas is taken to name none.
  [[nodiscard]] bool has_all_text() const { return is_complete_; }

 private:
  void add_flags(const std::vector<std::string>& flags);
  void find_folders(const std::vector<std::string>& flags);
  void add_includes(const IncludedFile& includer, std::vector<IncludedFile>& found);
  std::optional<IncludedFile> try_file(const fs::path& in, const std::string& name);

  std::vector<fs::path> toolkit_folders_;
  std::set<fs::path> folders_{fs::path()};
  std::set<fs::path> seen_;
  bool is_complete_ = true;
  bool has_unknown_flag_ = false;
};

}  // namespace gpushim::compute::detail
