// What a function's types and names suggest, where C does not say. Only the tracer relies on it.
#pragma once

#include "emit/binding.hpp"

namespace gpushim::gen {

bool is_c_string(const Binding& binding, const Type& type);

// A `const char*` for which nothing suggests a length of its own.
bool is_terminated_string(const Binding& binding, const Type& function, std::size_t parameter);

// A list that the function only reads, although its type would let it write.
bool is_input_list(const Binding& binding, const Parameter& parameter);

// An integer that reads best in hexadecimal.
bool holds_bits(const Type& type, const std::string& name);

// The name of the runtime's Verdict for its result.
const char* verdict_on(const Binding& binding, const Declaration& function);

}  // namespace gpushim::gen
