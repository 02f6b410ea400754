// Variables and files of the machine.
#pragma once

#include <filesystem>
#include <optional>
#include <string>

namespace gpushim::compute::detail {

namespace fs = std::filesystem;

// In UTF-8. Empty when it is not set, and in a program that runs with raised privileges.
std::string environment_variable(const char* name);

fs::path path_from_utf8(const std::string& text);
std::string utf8_of(const fs::path& path);

// None unless it is a regular file that can be read.
std::optional<std::string> read_file(const fs::path& file);

// Tells builds of a library apart, which its version number does not. The path may be null.
std::string file_identity(const char* path);

}  // namespace gpushim::compute::detail
