// The prelude: macros, put before the user's source, that let it compile on every back end. This is
// its core, which every portable source gets. library.hpp has the parts that come on demand.
#pragma once

#include <set>
#include <string_view>

#include "../driver.hpp"
#include "survey.hpp"

namespace gpushim::compute::detail {

// GC_KERNEL(add, ...) defines the function gc_kernel_add.
constexpr std::string_view portable_prefix = "gc_kernel_";

// On OpenCL, GC_BOUNDED_KERNEL(add, n, ...) also defines gc_bound_add, which requires groups of n.
constexpr std::string_view bound_prefix = "gc_bound_";

std::string core_prelude(Backend backend, const Survey& survey, const Program::Options& options,
                         Ids ids);

// Returns the parameters through which an OpenCL kernel gets the constant arrays. An array whose
// name is `taken` is hidden, as a parameter hides a variable on CUDA.
std::string constant_parameters(const Program::Options& options,
                                const std::set<std::string_view>& taken);

// Whether a kernel can be given the offset of this argument's buffer.
bool takes_offset(const Parameter& parameter);

// Returns the macros that make an OpenCL kernel take an offset for each buffer, after its own
// parameters, and add it to the pointer.
std::string offset_macros(const std::string& symbol, const std::vector<Parameter>& parameters);

}  // namespace gpushim::compute::detail
