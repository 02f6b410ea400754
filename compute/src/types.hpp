// The types of a kernel's parameters and arguments, as far as a launch compares them.
#pragma once

#include <gpushim/compute.hpp>

#include <map>
#include <string>

namespace gpushim::compute::detail {

// The scalar and vector types by their OpenCL names, with OpenCL's sizes.
const std::map<std::string, ValueType, std::less<>>& builtin_types();

// Every back end has the vectors of two to four lanes.
inline bool is_portable_vector(const ValueType& type) {
  return type.is_vector() && type.lanes <= 4;
}

// Returns words such as "float", "int32_t" or "a structure of 12 bytes".
std::string describe(const ValueType& type);

// Whether the bytes of a value of one type mean the same as the other.
bool can_pass_as(const ValueType& given, const ValueType& wanted);

// Whether an array of `given` can be read through a pointer to `wanted`.
bool can_read_as(const ValueType& given, const ValueType& wanted);

}  // namespace gpushim::compute::detail
