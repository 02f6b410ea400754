// The few changes to a portable source that macros cannot make. Every line keeps its number.
#pragma once

#include <string>

#include "../driver.hpp"
#include "survey.hpp"

namespace gpushim::compute::detail {

struct Rewriting {
  Backend backend;
  const Survey& survey;
  const Program::Options& options;
  bool has_offsets;         // Whether OpenCL's kernels get what offset_macros() defines for them.
  bool has_standard_names;  // See Variant.
};

// On OpenCL it writes out each kernel's head, because OpenCL C has no variadic macros, checks the
// size of local memory, and makes `sizeof` give a constant array's size. On CUDA and HIP it makes a
// call of (float4)(1, 2, 3, 4), which C++ takes for a cast of the last number.
std::string rewrite(std::string_view text, const Rewriting& how);

}  // namespace gpushim::compute::detail
