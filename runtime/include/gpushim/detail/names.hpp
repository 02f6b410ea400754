// The names of an enumeration's values.
#ifndef GPUSHIM_DETAIL_NAMES_HPP
#define GPUSHIM_DETAIL_NAMES_HPP

#include "compiler.h"

namespace gpushim::detail {

struct Names {
  const long long* values;
  const char* names;  // One for each value, each ended by NUL, then the text for any other value.
  unsigned count;
};

GPUSHIM_DETAIL_HIDDEN const char* name_of(const Names& table, long long value) noexcept;

}  // namespace gpushim::detail

#endif
