// Reads the lists of functions that --only and --exclude take.
#pragma once

#include <filesystem>

#include "base/text.hpp"

namespace gpushim::gen {

// Each entry is either globs between commas, or the path of a file that lists them.
Strings function_patterns(const Strings& entries);

// In the file, white space or commas separate the names, and # starts a comment.
Strings read_function_list(const std::filesystem::path& file);

}  // namespace gpushim::gen
