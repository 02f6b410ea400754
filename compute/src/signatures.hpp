// Gets the types of a portable kernel's parameters from the CUDA or HIP compiler, which alone can
// see through typedefs and macros.
#pragma once

#include <map>
#include <string>

#include "driver.hpp"
#include "source/survey.hpp"

namespace gpushim::compute::detail {

// GC_KERNEL also defines an empty kernel whose mangled name holds a number for
// each parameter. Finding that name in the code takes no call to the driver.
std::string signature_templates(const Survey& survey);

// Maps each portable kernel's symbol to the user's parameters.
using Signatures = std::map<std::string, std::vector<Parameter>>;
Signatures read_signatures(std::string_view code);

}  // namespace gpushim::compute::detail
