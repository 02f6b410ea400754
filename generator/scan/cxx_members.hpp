// What C++ adds to a C record or function: default values and constructors.
#pragma once

#include <functional>

#include "model/type.hpp"
#include "scan/clang.hpp"

namespace gpushim::gen {

// Returns "" if the parameter has none. Throws Unsupported if it is not a constant.
std::string default_value(CXCursor parameter);

// Whether C++ lays out or passes a record with this member differently from C.
bool changes_the_abi(CXCursor member);

// Whether the record says how it is initialised, with a constructor or a field's default value.
bool has_constructors(CXCursor record);

// Gives the type the record's default values and simple constructors. Returns whether those are all
// of its C++ members. `type` must already have a field for each of the cursors.
bool read_cxx_members(CXCursor record, const Cursors& fields,
                      const std::function<Parameter(CXCursor)>& read_parameter, Type& type);

}  // namespace gpushim::gen
