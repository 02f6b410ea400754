// The names of an enumeration's values.
#ifndef GPUSHIM_DETAIL_ENUM_NAMES_HPP
#define GPUSHIM_DETAIL_ENUM_NAMES_HPP

#include "compiler.h"

namespace gpushim::detail {

struct EnumNames {
  const long long* values;
  const char* names;  // A packed list: a name for each value, then the text for any other value.
  unsigned count;
};

// Null if no enumerator has the value.
GPUSHIM_DETAIL_HIDDEN const char* find_name(const EnumNames& table, long long value) noexcept;

// For such a value, this gives "unknown CUresult" or the like.
GPUSHIM_DETAIL_PUBLIC const char* name_of(const EnumNames& table, long long value) noexcept;

}  // namespace gpushim::detail

#endif
