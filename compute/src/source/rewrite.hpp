// The few changes to a portable source that macros cannot make. Every line keeps its number.
#pragma once

#include <string>

#include "../driver.hpp"
#include "survey.hpp"

namespace gpushim::compute::detail {

// Writes out each kernel's head, because OpenCL C has no variadic macros. It also makes `sizeof`
// give a constant array's size. With `has_offsets`, a kernel also gets the parameters and the first
// statements that offset_macros() defines for it.
std::string rewrite_for_opencl(std::string_view text, const Program::Options& options,
                               bool has_offsets);

// In C++, OpenCL's (float4)(1, 2, 3, 4) is a cast of the last number. This makes it a call.
std::string rewrite_vector_literals(std::string_view text, const Survey& survey);

}  // namespace gpushim::compute::detail
