// Reading environment variables and files.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

namespace gpushim::compute::detail {

namespace fs = std::filesystem;

// Returns the value in UTF-8. It is empty if the variable is not set, or if the program runs with
// raised privileges.
std::string environment_variable(const char* name);

std::string_view without_byte_order_mark(std::string_view text);

fs::path path_from_utf8(const std::string& text);
std::string utf8_of(const fs::path& path);

// Returns nothing unless the path is a regular file that can be read.
std::optional<std::string> read_file(const fs::path& file);

// Returns a file's real path, size and modification time, which tell apart two builds of a library
// that have the same version number. The path may be null.
std::string file_identity(const char* path);

}  // namespace gpushim::compute::detail
