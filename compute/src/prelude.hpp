// The prelude: macros, put before the user's source, that let it compile on every back end.
#pragma once

#include <string_view>

#include "driver.hpp"

namespace gpushim::compute::detail {

// GC_KERNEL(add, ...) defines the function gc_kernel_add.
constexpr std::string_view portable_prefix = "gc_kernel_";

// On CUDA and HIP it also defines the array gc_arity_gc_kernel_add, with one byte for each
// parameter. The array's size gives the number of parameters when the driver cannot.
constexpr std::string_view arity_prefix = "gc_arity_";

// Returns the text to compile, in which the user's lines keep their numbers. `can_fold` may be
// false only for OpenCL.
Source with_prelude(Backend backend, std::string_view source, const Program::Options& options,
                    bool can_fold);

}  // namespace gpushim::compute::detail
