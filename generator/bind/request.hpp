// The options of `gpushim-gen bind`.
#pragma once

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

}  // namespace gpushim::gen
