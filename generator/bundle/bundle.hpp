// Bindings and the runtime as one header and one source file.
#pragma once

#include "base/files.hpp"
#include "base/text.hpp"

namespace gpushim::gen {

// Each of `bindings` is a binding's name, an API's, or the folder of a generated binding. `data`
// has generated/, generator/specs/ and runtime/, as the source tree does.
Files bundle(const Strings& bindings, const Strings& only, const std::filesystem::path& data);

// The text of gpushim.h and gpushim.cpp. Each Files is one binding's folder.
Files amalgamate(const Files& runtime, const std::vector<Files>& bindings);

}  // namespace gpushim::gen
