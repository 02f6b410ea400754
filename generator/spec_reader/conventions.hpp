// Reads the keys that describe a vendor's naming conventions. Their defaults are data too, in
// specs/shared/defaults.toml.
#pragma once

#include "spec_reader/spec.hpp"
#include "spec_reader/table.hpp"

namespace gpushim::gen {

// Reads the [abi] and [trace] tables. A key that is absent keeps the value that it has.
void read_conventions(Table& top, Spec& spec);

// Does the same for the units in the [version] table.
void read_typedef_units(Table& table, VersionSource& version);

}  // namespace gpushim::gen
