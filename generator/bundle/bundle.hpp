// Bindings and the runtime as one header and one source file.
#pragma once

#include "emit/manifest.hpp"

namespace gpushim::gen {

// Each of `bindings` is a binding's name, an API's, or the folder of a generated binding. `data`
// has generated/, generator/specs/ and runtime/, as the source tree does.
Files bundle(const Strings& bindings, const Strings& only, const std::filesystem::path& data);

struct BindingFolder {
  std::string name;
  Files files;
  Manifest manifest;
};

// Returns the text of gpushim.h and gpushim.cpp.
Files amalgamate(const Files& runtime, const std::vector<BindingFolder>& bindings);

// Works out the manifest that a folder of format 1 lacks. `origin` names the folder in errors.
Manifest manifest_of_format1(const std::string& binding, const Files& files,
                             const std::string& origin);

}  // namespace gpushim::gen
