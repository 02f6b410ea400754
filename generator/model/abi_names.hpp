// The names that a vendor gives to things whose changes break nothing.
#pragma once

#include "base/text.hpp"

namespace gpushim::gen {

// Each list holds globs, and adds to the conventions that all C libraries share, such as a field
// called `reserved` or a last enumerator that ends in _MAX.
struct AbiNames {
  Strings reserved;   // Fields and enumerators that programs do not use. Case is ignored.
  Strings sentinels;  // Enumerators that count the others, wherever they stand in the enumeration.
};

}  // namespace gpushim::gen
