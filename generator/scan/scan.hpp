// Reads headers into the model. Nothing outside this folder sees libclang.
#pragma once

#include <filesystem>

#include "model/api.hpp"
#include "spec_reader/spec.hpp"

namespace gpushim::gen {

Api scan(Spec spec, const std::filesystem::path& sdk);

// Returns the nearest folder under the SDK from which the spec's headers can be included.
std::filesystem::path find_include_folder(const Spec& spec, const std::filesystem::path& sdk);

// Globs from --own and --foreign, which override the rules for whether a header is the library's.
struct Claims {
  Strings own;
  Strings foreign;
};

struct Survey {
  Api api;
  Strings own_files;  // Without those that the spec includes itself.
  bool has_macros_for_cxx = false;
  std::vector<std::filesystem::path> inputs;  // Every file that was read.
};

// Scans for `bind`, whose spec has only the default view and does not yet say which of the included
// files are the library's own.
Survey survey(Spec spec, const std::filesystem::path& include_folder, const Claims& claims);

}  // namespace gpushim::gen
