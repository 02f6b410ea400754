// The parts of the prelude that a source gets only if it uses their names and does not define them.
#pragma once

#include <string>
#include <vector>

#include "../driver.hpp"
#include "survey.hpp"

namespace gpushim::compute::detail {

// `has_vector_literals` says that rewrite() has written calls of gc_vector.
std::string library_for(Backend backend, const Survey& survey, bool has_standard_names,
                        bool has_vector_literals);

// A definition may use those that come before it, but only by names that start with gc_:
// the others may be the user's.
struct Definition {
  std::string names;  // Using any of these, which have spaces between them, brings the text.
  std::string text;
};
using Definitions = std::vector<Definition>;

// The names of C and OpenCL C that the back end lacks.
void add_standard_names(Definitions& definitions, Backend backend, const Survey& survey);

// Atomics, sub-groups and dynamic local memory.
void add_cooperation(Definitions& definitions, Backend backend);

// Half precision, complex numbers and the layout of a view.
void add_data_types(Definitions& definitions);

}  // namespace gpushim::compute::detail
