// The macros that make one source fit every back end.
#pragma once

#include <string_view>

#include "driver.hpp"

namespace gpushim::compute::detail {

// GC_KERNEL(add, ...) defines a function with this before its name,
constexpr std::string_view portable_prefix = "gc_kernel_";

// and on CUDA and HIP an array, with this before that, of one byte for each parameter.
constexpr std::string_view arity_prefix = "gc_arity_";

// The text to compile. The user's lines keep their numbers. Only OpenCL has a build that cannot
// fold.
Source with_prelude(Backend backend, std::string_view source, const Program::Options& options,
                    bool can_fold);

}  // namespace gpushim::compute::detail
