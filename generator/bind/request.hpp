// What `gpushim-gen bind` was asked for, and the spec that says the same.
#pragma once

#include <filesystem>

#include "base/text.hpp"

namespace gpushim::gen {

struct BindRequest {
  Strings headers;
  std::string name;
  Strings libraries;
  Strings arguments;  // For clang.
  Strings only;
  Strings exclude;
  Strings own;
  Strings foreign;
  Strings on_failure;  // VALUE, TYPE=VALUE or FUNCTION=VALUE.
  std::string out;
  std::string write_spec;
  std::string depfile;
};

// The headers as users would include them.
struct Located {
  std::filesystem::path include_folder;
  Strings includes;
  Strings arguments;  // The request's, with -I for the headers that lie elsewhere.
};

// Throws unless each header is a readable file of a usable size and name.
Located locate(const BindRequest& request);

// What only a scan can tell.
struct Discovered {
  Strings own_files;
  bool has_macros_for_cxx = false;
  std::set<std::string> functions;
};

std::string spec_text(const BindRequest& request, const Located& located, const Discovered& found);

// Splits at commas, and reads each entry that names a file as a list.
Strings function_patterns(const Strings& entries);

// Separated by white space or commas. A # starts a comment.
Strings read_function_list(const std::filesystem::path& file);

}  // namespace gpushim::gen
