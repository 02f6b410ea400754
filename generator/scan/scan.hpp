// Headers to model. Nothing outside this folder sees libclang.
#pragma once

#include <filesystem>

#include "model/api.hpp"
#include "spec_reader/spec.hpp"

namespace gpushim::gen {

Api scan(Spec spec, const std::filesystem::path& sdk);

// Globs that settle whose a header is, where the rules would get it wrong.
struct Claims {
  Strings own;
  Strings foreign;
};

struct Survey {
  Api api;
  Strings own_files;  // Other than those that the spec includes.
  bool has_macros_for_cxx = false;
  std::vector<std::filesystem::path> inputs;  // Every file that was read.
};

// For a spec that does not yet say which files are the library's, and has only the default view.
Survey survey(Spec spec, const std::filesystem::path& include_folder, const Claims& claims);

}  // namespace gpushim::gen
