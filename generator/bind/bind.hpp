// The `bind` command. It makes a spec from its options, and generates a binding from that spec.
#pragma once

#include <filesystem>

#include "bind/request.hpp"

namespace gpushim::gen {

// Writes the files, and returns a summary for the user.
std::string bind(BindRequest request, const std::filesystem::path& runtime_headers);

}  // namespace gpushim::gen
