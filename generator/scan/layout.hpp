// Sizes and offsets, and the attributes and pragmas that would give them again.
#pragma once

#include "model/type.hpp"
#include "scan/clang.hpp"

namespace gpushim::gen {

// The type already has a field for each of the cursors.
void read_layout(CXCursor record, const Cursors& fields, Type& type);

// Throws Unsupported.
void read_enumeration(CXCursor definition, Type& type);

bool is_unsigned(CXType type);

// Why C++ code could not pass on a value of this canonical type; "" if it can.
std::string fault_in_passing(CXType type);

}  // namespace gpushim::gen
