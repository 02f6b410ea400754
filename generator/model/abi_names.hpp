// A vendor's exceptions to the rules that tell which changes break nothing.
#pragma once

#include "base/text.hpp"

namespace gpushim::gen {

// Each list holds globs. A name that is listed needs no evidence from its place in its type.
struct AbiNames {
  Strings reserved;   // Fields and enumerators that programs do not use. Case is ignored.
  Strings sentinels;  // Enumerators and macros whose values only count or bound the others.
  Strings in_use;     // Names that only look reserved, or like sentinels. This list wins.
  Strings
      opaque;  // Records that only the library reads, and that it allocates or gets the size of.
};

}  // namespace gpushim::gen
