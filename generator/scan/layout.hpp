// Reads sizes and offsets, and works out the attributes and pragmas that reproduce them.
#pragma once

#include "model/type.hpp"
#include "scan/clang.hpp"

namespace gpushim::gen {

// `type` must already have a field for each of the cursors.
void read_layout(CXCursor record, const Cursors& fields, Type& type);

// Throws Unsupported.
void read_enumeration(CXCursor definition, Type& type);

bool is_unsigned(CXType type);

// Returns why a wrapper could not forward a value of this canonical type, or "" if it can.
std::string fault_in_passing(CXType type);

}  // namespace gpushim::gen
